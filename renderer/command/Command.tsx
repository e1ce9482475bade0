import { liveJoints } from "../engine/control.ts";
import { useRobot } from "../engine/session.ts";
import { Viewport } from "../viewport/Viewport.tsx";

export default function Command() {
  return <Viewport robot={useRobot()} joints={liveJoints} />;
}
