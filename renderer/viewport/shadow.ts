// A shadow is its shape drawn again, pressed flat on the table. Without a graphics card a shadow map doubles a frame's cost.
import { Matrix4 } from "three";

/** How far a shadow falls from its point, per metre of height. A short one shows what the gripper is over. */
const SLANT = { x: 0.12, y: 0.08 };

const flatten = new Matrix4().set(1, 0, SLANT.x, 0, 0, 1, SLANT.y, 0, 0, 0, 0, -0.0005, 0, 0, 0, 1);

/** The properties of a group that presses what is in it flat. */
export const FLATTENED = { matrix: flatten, matrixAutoUpdate: false };

export const SHADE = "#1e232c";
