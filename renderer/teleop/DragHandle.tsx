import { Html } from "@react-three/drei";
import { useFrame, useThree } from "@react-three/fiber";
import { IconArrowsVertical } from "@tabler/icons-react";
import { type PointerEvent, useEffect, useRef } from "react";
import { type Group, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import { add, type Vec3 } from "../../core/geometry/vector.ts";
import { toolPose } from "../../core/robot/kinematics.ts";
import type { RobotModel } from "../../core/robot/model.ts";
import { leaveTextBox } from "../controls/keyboard.ts";
import { liveJoints } from "../engine/control.ts";
import { isClutchOut, update, useTeleop } from "./state.ts";
import classes from "./teleop.module.css";

type Way = "across" | "vertical";

/** Seen at a flatter angle than this, a pixel would stand for too long a way. */
const LEAST_FORESHORTENING = 0.4;

/** The move in the base frame that keeps a point under a pointer that has gone `right` and `up`, in view heights. */
function moveOf(camera: PerspectiveCamera, point: Vector3, way: Way, right: number, up: number): Vec3 {
  const sight = point.clone().sub(camera.position);
  const height = 2 * sight.length() * Math.tan(MathUtils.degToRad(camera.fov / 2));
  const steepness = -sight.normalize().z;
  const along = (foreshortening: number) => (up * height) / Math.max(LEAST_FORESHORTENING, foreshortening);
  if (way === "vertical") return [0, 0, along(Math.sqrt(1 - steepness ** 2))];
  const rightward = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
  const away = sight.setZ(0).setLength(along(steepness));
  return away.addScaledVector(rightward, right * height).toArray();
}

/** Grips on the gripper: a ring that moves it across the table, and an arrow that raises and lowers it. */
export function DragHandle({ robot }: { robot: RobotModel }) {
  const view = useThree((state) => state.get);
  const anchor = useRef<Group>(null);
  const pointer = useRef({ x: 0, y: 0 });
  const tool = () => toolPose(robot, liveJoints.getState().position).position;
  // Grips that are taken away hear of no release.
  useEffect(() => () => update("dragPoint", undefined), []);
  // Before the grips are placed.
  useFrame(() => anchor.current?.position.fromArray(tool()), -1);

  const grip = (way: Way) => ({
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      leaveTextBox();
      event.currentTarget.setPointerCapture(event.pointerId);
      pointer.current = { x: event.clientX, y: event.clientY };
      update("dragPoint", tool());
    },
    onPointerMove({ clientX: x, clientY: y }: PointerEvent) {
      const [right, up] = [x - pointer.current.x, pointer.current.y - y];
      pointer.current = { x, y };
      const state = useTeleop.getState();
      if (!state.dragPoint || isClutchOut(state)) return;
      const { camera, size } = view();
      const from = new Vector3(...state.dragPoint);
      const move = moveOf(camera as PerspectiveCamera, from, way, right / size.height, up / size.height);
      update("dragPoint", add(state.dragPoint, move));
    },
    onLostPointerCapture: () => update("dragPoint", undefined),
  });

  return (
    <group ref={anchor}>
      <Html zIndexRange={[0, 0]}>
        <button
          type="button"
          tabIndex={-1}
          title="Drag the gripper across"
          className={classes.ring}
          {...grip("across")}
        />
        <button
          type="button"
          tabIndex={-1}
          title="Drag the gripper up or down"
          className={classes.lift}
          {...grip("vertical")}
        >
          <IconArrowsVertical size="1.1rem" stroke={2.5} />
        </button>
      </Html>
    </group>
  );
}
