// Finds a robot's tool frame and measures its gripper from shapes alone, so that a model file needs no extra notes.
import { apply, compose, fromAxes, invert, type Pose, rotate } from "../geometry/pose.ts";
import { add, addScaled, cross, dot, length, normalize, scale, subtract, type Vec3 } from "../geometry/vector.ts";
import { gapOf } from "./jaws.ts";
import { ancestry, linkPoses } from "./kinematics.ts";
import type { Gripper, JawOpening, Mechanism } from "./model.ts";

/** How far back from their tips the fingers are taken to grip. */
const PAD_LENGTH = 0.018;
const OPENING_SAMPLES = 40;

interface Piece {
  points: Vec3[];
  /** Whether the gripper's axis moves it. */
  finger: boolean;
}

/** The solid parts on and beyond the tool's link, in a frame fixed to that link. */
function piecesOf(robot: Mechanism, toolLink: number, linkFromFrame: Pose, position: number[], axis?: number): Piece[] {
  const poses = linkPoses(robot, position);
  const frameFromBase = invert(compose(poses[toolLink]!, linkFromFrame));
  return robot.links.flatMap((link, index) => {
    const line = ancestry(robot, index);
    if (!line.includes(toolLink)) return [];
    const finger = line.some((each) => robot.links[each]!.joints.some((joint) => joint.axis === axis));
    const frameFromLink = compose(frameFromBase, poses[index]!);
    return link.colliders.map(({ points }) => ({ finger, points: points.map((point) => apply(frameFromLink, point)) }));
  });
}

const centroid = (points: Vec3[]): Vec3 => scale(points.reduce(add, [0, 0, 0]), 1 / (points.length || 1));

function tipOf(pieces: Piece[]): Vec3 {
  const points = pieces.flatMap((piece) => piece.points);
  const end = Math.max(0, ...points.map((point) => point[2]));
  const near = points.filter((point) => point[2] > end - 0.005);
  if (near.length === 0) return [0, 0, 0];
  const middle = (k: 0 | 1) => (Math.min(...near.map((p) => p[k])) + Math.max(...near.map((p) => p[k]))) / 2;
  return [middle(0), middle(1), end];
}

/** The x of every corner of a convex piece once all short of the plane `z = from` is cut away. */
function cutAcross(points: Vec3[], from: number): number[] {
  const [kept, cut] = [points.filter((point) => point[2] >= from), points.filter((point) => point[2] < from)];
  return kept.flatMap((a) => [a[0], ...cut.map((b) => a[0] + ((b[0] - a[0]) * (from - a[2])) / (b[2] - a[2]))]);
}

function measureGripper(robot: Mechanism, toolLink: number, linkFromTool: Pose, axis: number): Gripper | undefined {
  const piecesAt = (value: number) =>
    piecesOf(
      robot,
      toolLink,
      linkFromTool,
      robot.axes.map((_, i) => (i === axis ? value : 0)),
      axis,
    );
  const splay = (value: number) =>
    piecesAt(value).reduce((sum, piece) => sum + (piece.finger ? Math.abs(centroid(piece.points)[0]) : 0), 0);
  const { min, max } = robot.axes[axis]!;
  const [closed, open] = splay(min) < splay(max) ? [min, max] : [max, min];
  const tip = tipOf(piecesAt(closed));
  const sides = piecesAt((closed + open) / 2).map((piece) => centroid(piece.points)[0] > tip[0]);

  const openings: JawOpening[] = [];
  for (let n = 0; n <= OPENING_SAMPLES; n++) {
    const opening = { position: closed + ((open - closed) * n) / OPENING_SAMPLES, low: -Infinity, high: Infinity };
    piecesAt(opening.position).forEach(({ points }, i) => {
      const across = cutAcross(points, tip[2] - PAD_LENGTH);
      if (sides[i]) opening.high = across.reduce((a, b) => Math.min(a, b), opening.high);
      else opening.low = across.reduce((a, b) => Math.max(a, b), opening.low);
    });
    // A swinging jaw leaves the pads' reach before its joint ends.
    if (!Number.isFinite(gapOf(opening))) break;
    if (openings.length === 0 || gapOf(opening) > gapOf(openings.at(-1)!)) openings.push(opening);
  }
  return openings.length > 1 ? { axis, tip, openings } : undefined;
}

export interface ToolHints {
  /** Where the model's maker put the tool point and the wrist camera, in the tool link's frame. */
  origin?: Vec3;
  camera?: Vec3;
}

/** The tool frame of the link that the arm's last joint turns: z points outward, and any jaws close along x. */
export function findTool(robot: Mechanism, link: number, gripperAxis: number | undefined, hints: ToolHints) {
  const wrist = robot.links[link]!.joints.at(-1)!;
  const zeros = robot.axes.map(() => 0);
  const atWrist: Pose = { position: wrist.anchor, rotation: [0, 0, 0, 1] };
  const bulk = centroid(piecesOf(robot, link, atWrist, zeros).flatMap((piece) => piece.points));
  const outward = hints.origin ? subtract(hints.origin, wrist.anchor) : bulk;
  // Most arms end in a roll joint, whose axis is the surest guide. It points away from the link before.
  const rolls = length(outward) < 0.02 || Math.abs(dot(normalize(outward), wrist.direction)) > 0.7;
  const { parent, parentFromLink } = robot.links[link]!;
  const before = apply(
    invert(parentFromLink),
    centroid(robot.links[parent]?.colliders.flatMap(({ points }) => points) ?? []),
  );
  const away = length(outward) < 0.02 ? subtract(wrist.anchor, before) : outward;
  const z = rolls ? scale(wrist.direction, dot(away, wrist.direction) < 0 ? -1 : 1) : normalize(outward);

  let x: Vec3 = Math.abs(z[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0];
  const linkFromBase = invert(linkPoses(robot, zeros)[link]!);
  linkPoses(robot, zeros, (joint, baseFromJoint) => {
    if (joint.axis !== gripperAxis) return;
    const direction = rotate(compose(linkFromBase, baseFromJoint).rotation, joint.direction);
    const closing = joint.type === "slide" ? direction : cross(direction, z);
    if (length(cross(closing, z)) > 0.5) x = closing;
  });
  // A camera's y points down its picture, so the camera belongs on the tool's -y side.
  if (hints.camera && dot(subtract(hints.camera, wrist.anchor), cross(z, x)) > 0) x = scale(x, -1);

  const frame: Pose = { position: wrist.anchor, rotation: fromAxes(x, z) };
  const measure = (pose: Pose) =>
    gripperAxis === undefined ? undefined : measureGripper(robot, link, pose, gripperAxis);
  const tip = measure(frame)?.tip;
  const origin =
    hints.origin ??
    (tip ? apply(frame, tip) : addScaled(wrist.anchor, z, tipOf(piecesOf(robot, link, frame, zeros))[2]));
  const linkFromTool = { position: origin, rotation: frame.rotation };
  return { tool: { link, linkFromTool }, gripper: measure(linkFromTool) };
}
