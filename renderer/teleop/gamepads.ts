import { createNanoEvents } from "nanoevents";
import { BUTTON, type Button } from "./sticks.ts";

const POLL_MS = 20;

/** Some browsers give no gamepads to a page that came over plain HTTP from another computer. */
export const connectedPads = (): Gamepad[] =>
  (navigator.getGamepads?.() ?? []).filter((pad): pad is Gamepad => pad?.connected === true);

/** `stop` comes from any gamepad at any time; `press` only from a standard one, while the window has the focus. */
export const padEvents = createNanoEvents<{ stop(): void; press(button: Button): void }>();

const wasDown = new Map<number, boolean[]>();

// Browsers have no event for a button.
setInterval(() => {
  for (const { index, buttons, mapping } of connectedPads()) {
    const before = wasDown.get(index);
    const down = buttons.map(({ pressed }) => pressed);
    wasDown.set(index, down);
    if (down[BUTTON.B] && !before?.[BUTTON.B]) padEvents.emit("stop");
    if (!before || mapping !== "standard" || !document.hasFocus()) continue;
    for (const [name, n] of Object.entries(BUTTON)) if (down[n] && !before[n]) padEvents.emit("press", name as Button);
  }
}, POLL_MS);
