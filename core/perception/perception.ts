import { containsPoint, type UprightBox } from "../geometry/box.ts";
import { apply } from "../geometry/pose.ts";
import { distance } from "../geometry/vector.ts";
import type { RobotSample } from "../robot/axes.ts";
import { isGripping, openingAt, pinchPoint } from "../robot/jaws.ts";
import { toolPose } from "../robot/kinematics.ts";
import type { Manipulator } from "../robot/model.ts";
import type { SceneGraph } from "../scene/graph.ts";
import { relate } from "../scene/relations.ts";
import type { View } from "./camera.ts";
import { Tracker } from "./tracker.ts";

/** Keeps the scene graph true to what the cameras and the gripper report. */
export class Perception {
  scene: SceneGraph = { objects: [], relations: [] };
  private readonly tracker = new Tracker();

  constructor(private readonly robot: Manipulator) {}

  expect(id: string, box: UprightBox): void {
    this.tracker.expect(id, box);
  }

  update(views: View[], { position, sent }: RobotSample): SceneGraph {
    const { gripper } = this.robot;
    const pinch =
      gripper && isGripping(gripper, position, sent)
        ? apply(toolPose(this.robot, position), pinchPoint(gripper, openingAt(gripper, position), 0.008))
        : undefined;
    const carried = this.scene.objects.find((object) => object.id === this.scene.held);
    if (carried && pinch) this.tracker.expect(carried.id, { ...carried.box, center: pinch });
    this.tracker.observe(views);

    const { objects } = this.tracker;
    const held = pinch
      ? objects
          .filter((object) => !object.fixed && containsPoint(object.box, pinch, 0.008))
          .sort((a, b) => distance(a.box.center, pinch) - distance(b.box.center, pinch))[0]
      : undefined;
    // In the hand a thing may hang tilted, which makes the box around it larger than it is.
    const inHand = held && { ...held, box: { ...held.box, size: this.tracker.sizeOf(held.id) } };
    this.scene = relate(
      objects.map((object) => (object === held ? inHand! : object)),
      held?.id,
    );
    return this.scene;
  }
}
