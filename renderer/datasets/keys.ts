// The workspace's keys, and the list of them that the reviewer sees. None is Esc, and none reaches the robot.
import { getHotkeyHandler } from "@mantine/hooks";
import { isTyping } from "../controls/keyboard.ts";
import { deleteOrRestore, edit, endHere, mark, nextFinding, splitHere, startHere, step, trimIdle } from "./edits.ts";
import { player } from "./review/player.ts";
import { openDialog, useDesk } from "./state.ts";
import { goTo, moveBy, selectNone, targetsOf, toggleAll, toggleSelected } from "./table/list.ts";

export const SEARCH_ID = "take-search";
const PAGE = 10;

interface Shortcut {
  does: string;
  shown: string;
  keys: Record<string, () => unknown>;
  /** Whether holding the key does it again. */
  repeats?: boolean;
}

const once = (does: string, shown: string, keys: Shortcut["keys"]): Shortcut => ({ does, shown, keys });
const held = (...args: Parameters<typeof once>): Shortcut => ({ ...once(...args), repeats: true });

const HISTORY = once("Undo, redo", "Ctrl+Z Ctrl+Y", {
  "mod+Z": () => step("undo"),
  "mod+shift+Z": () => step("redo"),
  "mod+Y": () => step("redo"),
});

const VIEW = once("Coverage, and back", "C", {
  C: () => useDesk.setState(({ view }) => ({ view: view === "Takes" ? "Coverage" : "Takes" })),
});

export const SHORTCUTS: Record<string, Shortcut[]> = {
  Takes: [
    held("Previous, next", "↑ ↓", { ArrowUp: () => moveBy(-1), ArrowDown: () => moveBy(1) }),
    held("Ten at a time", "PgUp PgDn", { PageUp: () => moveBy(-PAGE), PageDown: () => moveBy(PAGE) }),
    once("First, last", "Home End", { Home: () => goTo(0), End: () => goTo(Infinity) }),
    once("Select this one", "X", { X: () => toggleSelected() }),
    held("Select more", "Shift+↑ Shift+↓", {
      "shift+ArrowUp": () => moveBy(-1, true),
      "shift+ArrowDown": () => moveBy(1, true),
    }),
    once("Select all, none", "Ctrl+A Shift+X", { "mod+A": toggleAll, "shift+X": selectNone }),
    once("Search", "/", {}),
    VIEW,
  ],
  Playback: [
    once("Play or pause", "Space", { space: () => player.toggle() }),
    held("One frame", "← →", { ArrowLeft: () => player.skip(-1), ArrowRight: () => player.skip(1) }),
    held("One second", "Shift+← Shift+→", {
      "shift+ArrowLeft": () => player.skip(-player.state.fps),
      "shift+ArrowRight": () => player.skip(player.state.fps),
    }),
    once("Next finding", "N", { N: nextFinding }),
    once("Change speed", "P", { P: () => player.cycleSpeed() }),
  ],
  Edits: [
    once("Success, failure", "S F", { S: () => mark("success"), F: () => mark("failure") }),
    once("Delete or restore", "Del", { Delete: deleteOrRestore, Backspace: deleteOrRestore }),
    once("Relabel", "L", { L: () => targetsOf().length > 0 && openDialog("relabel") }),
    once("Start here, end here", "I O", { I: startHere, O: endHere }),
    once("Trim idle ends, untrim", "T Shift+T", { T: () => trimIdle(), "shift+T": () => edit({ trim: null }) }),
    once("Split here", "K", { K: splitHere }),
    HISTORY,
  ],
};

/** These are known by the character, because where they are, and whether they need Shift, depends on the layout. */
const CHARACTERS: Record<string, () => void> = {
  "/": () => document.getElementById(SEARCH_ID)?.focus(),
  "?": () => openDialog("keys"),
};

export function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || isTyping() || document.querySelector("[role=menu]")) return;
  if (event.key in CHARACTERS) {
    event.preventDefault();
    CHARACTERS[event.key]!();
    return;
  }
  const shortcuts = useDesk.getState().view === "Takes" ? Object.values(SHORTCUTS).flat() : [HISTORY, VIEW];
  getHotkeyHandler(
    shortcuts.flatMap(({ keys, repeats }) =>
      Object.entries(keys).map(([key, act]): [string, () => void] => [key, () => (repeats || !event.repeat) && act()]),
    ),
  )(event);
}
