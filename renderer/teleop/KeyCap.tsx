import { keyName } from "./keys.ts";
import { holdKey, useTeleop } from "./state.ts";
import classes from "./teleop.module.css";

/** A key that lights up while it is held. It can also be held with a pointer or a finger. */
export function KeyCap({ code, does, isLabelled }: { code: string; does: string; isLabelled?: boolean }) {
  const isDown = useTeleop(({ keys }) => keys.includes(code));
  return (
    <button
      type="button"
      tabIndex={-1}
      className={classes.key}
      aria-label={does}
      aria-pressed={isDown}
      onPointerDown={({ button, currentTarget, pointerId }) => {
        currentTarget.setPointerCapture(pointerId);
        holdKey(code, button === 0);
      }}
      onLostPointerCapture={() => holdKey(code, false)}
    >
      <b>{keyName(code)}</b>
      {isLabelled && <small>{does}</small>}
    </button>
  );
}
