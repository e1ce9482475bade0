import { IconAlertTriangle } from "@tabler/icons-react";
import { useLink } from "../engine/api.ts";
import { useControl } from "../engine/control.ts";
import { useSession } from "../engine/session.ts";
import { useRig } from "../engine/state.ts";
import classes from "./shell.module.css";

function useTrouble(): string | undefined {
  const link = useLink();
  const isSilent = useSession(({ isSilent }) => isSilent);
  const { isOpen, fault } = useControl();
  const outage = useRig(({ outage }) => outage);
  const stop = isOpen ? "Stop still works." : "Stop cannot reach the robot: use the hardware emergency stop.";
  if (link === "down" || link === "refused")
    return `The link to the engine is lost. Reconnecting; if Reins was started again, open its new address. ${stop}`;
  if (isSilent) return `The engine is not answering. If this lasts, start Reins again. ${stop}`;
  return outage ?? fault;
}

/** The gravest thing that is wrong, for as long as it is. */
export function Trouble() {
  const trouble = useTrouble();
  if (!trouble) return null;
  return (
    <div role="alert" className={classes.trouble}>
      <IconAlertTriangle size="1.3em" />
      {trouble}
    </div>
  );
}
