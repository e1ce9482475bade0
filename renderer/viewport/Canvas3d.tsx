import { OrbitControls } from "@react-three/drei";
import { Canvas, useThree } from "@react-three/fiber";
import { type ReactNode, Suspense, useLayoutEffect } from "react";
import { Vector3 } from "three";
import type { OrbitControls as Orbit } from "three/addons/controls/OrbitControls.js";
import type { RobotModel } from "../../core/robot/model.ts";
import type { JointSource } from "./joints.ts";
import { Painter } from "./Painter.tsx";
import { Robot } from "./Robot.tsx";
import { Stage } from "./Stage.tsx";

/** In units of the robot's reach. The view is from behind its right shoulder, so that its left is the viewer's left. */
const LOOK_AT = new Vector3(0.26, 0, 0.2);
const LOOK_FROM = new Vector3(-0.35, -1.6, 1.4);

function Framing({ reach, resets }: { reach: number; resets: number }) {
  const { camera, controls, size, gl } = useThree();
  const distance = reach * Math.max(1, (1.3 * size.height) / size.width);
  useLayoutEffect(() => {
    const orbit = controls as Orbit | null;
    if (!orbit) return;
    orbit.target.copy(LOOK_AT).multiplyScalar(reach);
    camera.position.copy(orbit.target).addScaledVector(LOOK_FROM, distance);
    orbit.update();
  }, [camera, controls, reach, distance, resets]);
  return (
    <OrbitControls
      // On the canvas alone, so that what is laid over it does not turn the view.
      domElement={gl.domElement}
      makeDefault
      enableDamping={false}
      maxPolarAngle={1.55}
      minDistance={reach / 3}
      maxDistance={reach * 8}
    />
  );
}

export interface CanvasProps {
  robot: RobotModel;
  joints: JointSource;
  /** More things to draw, in the robot's base frame. */
  children?: ReactNode;
}

export default function Canvas3d({ robot, joints, children, resets }: CanvasProps & { resets: number }) {
  return (
    <Canvas flat shadows="percentage" frameloop="demand" camera={{ up: [0, 0, 1], fov: 32, near: 0.03, far: 40 }}>
      <Painter />
      <Framing reach={robot.reach} resets={resets} />
      <Stage reach={robot.reach} />
      <Robot robot={robot} joints={joints} />
      <Suspense>{children}</Suspense>
    </Canvas>
  );
}
