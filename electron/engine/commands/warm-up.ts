import { setTimeout } from "node:timers/promises";
import { Conversation, exampleCommands } from "../../../core/language/conversation.ts";
import type { RobotModel } from "../../../core/robot/model.ts";
import type { SceneGraph } from "../../../core/scene/graph.ts";
import { checkedPlan } from "../../../core/skills/rehearse.ts";

/** Long enough for the window to have loaded, and shorter than it takes to type. */
const DELAY_MS = 1000;
const ROUNDS = 4;

/** Plans the example commands and throws the plans away, so that the first real one runs on compiled code. */
export async function warmUp(robot: RobotModel, scene: SceneGraph): Promise<void> {
  await setTimeout(DELAY_MS, undefined, { ref: false });
  for (const text of Array.from({ length: ROUNDS }, () => exampleCommands(scene)).flat()) {
    const heard = new Conversation().hear(text, scene);
    if (heard.kind === "intent" && heard.intent.kind === "goal") {
      checkedPlan(robot, heard.intent.goal, { scene, posture: robot.poses.home, grip: undefined });
    }
    await setTimeout(20, undefined, { ref: false });
  }
}
