import { createStore } from "zustand/vanilla";
import { UserError } from "../../core/errors.ts";
import type { UprightBox } from "../../core/geometry/box.ts";
import { spread } from "../../core/geometry/linear.ts";
import { Perception } from "../../core/perception/perception.ts";
import type { SceneGraph } from "../../core/scene/graph.ts";
import type { Rig } from "./rig/rig.ts";

const GLANCE_MS = 250;
/** While the robot is still, it looks at only one glance in this many. */
const IDLE_GLANCES = 4;

/** The engine's scene graph, made from the rig's cameras. */
export class Sight {
  readonly store = createStore<SceneGraph>(() => ({ objects: [], relations: [] }));
  private perception: Perception;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly rig: Rig) {
    this.perception = new Perception(rig.robot);
  }

  get scene(): SceneGraph {
    return this.store.getState();
  }

  async look(): Promise<SceneGraph> {
    const views = await this.rig.look();
    this.store.setState(this.perception.update(views, this.rig.sample), true);
    return this.scene;
  }

  expect(id: string, box: UprightBox): void {
    this.perception.expect(id, box);
  }

  /** Forgets all that it has seen, and looks. */
  startAfresh(): Promise<SceneGraph> {
    this.perception = new Perception(this.rig.robot);
    return this.look();
  }

  /** Keeps looking, so that the graph follows things that a person or teleoperation moves. */
  keepWatch(): void {
    let [posture, skipped, isLooking] = [this.rig.sample.sent, 0, false];
    this.timer ??= setInterval(async () => {
      const hasMoved = spread(posture, this.rig.sample.sent) > 0;
      if (isLooking || (!hasMoved && ++skipped < IDLE_GLANCES)) return;
      [posture, skipped, isLooking] = [this.rig.sample.sent, 0, true];
      // A rig that is down reports its own outage.
      await this.look().catch((error) => error instanceof UserError || console.error(error));
      isLooking = false;
    }, GLANCE_MS);
  }

  close(): void {
    clearInterval(this.timer);
  }
}
