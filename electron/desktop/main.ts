// The desktop shell: the engine in Electron's main process, and the console in a locked-down window.

import { join } from "node:path";
import { Command } from "commander";
import { app, dialog, globalShortcut, powerSaveBlocker } from "electron";
import { messageOf } from "../../core/errors.ts";
import { sendStop } from "../api/client.ts";
import { findStation, openStation, type Station, type StationOptions } from "../api/station.ts";
import { simulationOf, withStationOptions } from "../cli/options.ts";
import { reinsHome } from "../engine/paths.ts";
import { openWindow, showWindow } from "./window.ts";

const STOP_SHORTCUT = "CommandOrControl+Shift+Space";

let station: Station | undefined;

async function start(): Promise<void> {
  // Chromium's own switches come in the same list.
  const command = withStationOptions(new Command()).allowUnknownOption().allowExcessArguments().exitOverride();
  const options = command.parse(process.argv.slice(1), { from: "user" }).opts<StationOptions>();
  const running = await findStation();
  if (!running) station = await openStation({ ...simulationOf(options), port: options.port, lan: options.lan });
  const address = running ?? station!.address;

  await app.whenReady();
  openWindow(address.url);
  // The simulated rig is powered for as long as the engine runs.
  powerSaveBlocker.start("prevent-app-suspension");
  const stop = () =>
    sendStop(address).catch((error) => dialog.showMessageBox({ type: "error", message: messageOf(error) }));
  if (!globalShortcut.register(STOP_SHORTCUT, stop))
    console.error(`Another program has the stop shortcut, ${STOP_SHORTCUT}.`);
}

// The single-instance lock lives with the user data, so each REINS_HOME has one window.
app.setPath("userData", join(reinsHome(), "desktop"));
if (app.requestSingleInstanceLock()) {
  app.on("second-instance", showWindow).on("window-all-closed", app.quit);
  app.on("will-quit", (event) => {
    if (!station) return;
    event.preventDefault();
    void station.close().finally(() => app.exit());
  });
  start().catch((error) => {
    console.error(messageOf(error));
    void app.whenReady().then(() => {
      dialog.showErrorBox("Reins could not start", messageOf(error));
      app.exit(1);
    });
  });
} else {
  app.quit();
}
