import type { MjModel } from "@mujoco/mujoco";
import { aboutZ, multiply } from "../../../core/geometry/pose.ts";
import { subtract } from "../../../core/geometry/vector.ts";
import { type Mujoco, quaternionAt, vectorAt } from "../mujoco.ts";
import type { Servo } from "./servos.ts";

/**
 * Some models reach along y at zero. If such an arm cannot swing all the way round, this turns its base by quarter
 * turns so that it reaches along x, which is forward everywhere in Reins.
 */
export function faceForward(mujoco: Mujoco, model: MjModel, servos: Servo[]): void {
  const [first] = servos;
  const isBeyondFirst = (body: number): boolean =>
    body > 0 && (body === model.jnt_bodyid[first!.joint] || isBeyondFirst(model.body_parentid[body]));
  const last = servos.findLast(({ joint }) => isBeyondFirst(model.jnt_bodyid[joint]));
  if (!first || !last || first.axis.max - first.axis.min > 1.9 * Math.PI) return;
  const data = new mujoco.MjData(model);
  mujoco.mj_kinematics(model, data);
  const [x, y] = subtract(vectorAt(data.xanchor, last.joint), vectorAt(data.xanchor, first.joint));
  const pans = Math.abs(vectorAt(data.xaxis, first.joint)[2]) > 0.9;
  data.delete();
  if (!pans || Math.hypot(x, y) < 0.05) return;
  const root = model.body_rootid[model.jnt_bodyid[first.joint]];
  const turn = (-Math.round(Math.atan2(y, x) / (Math.PI / 2)) * Math.PI) / 2;
  const [i, j, k, w] = multiply(aboutZ(turn), quaternionAt(model.body_quat, root));
  model.body_quat.set([w, i, j, k], 4 * root);
}
