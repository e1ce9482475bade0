import { useThree } from "@react-three/fiber";
import { useEffect, useLayoutEffect, useMemo } from "react";
import { BufferGeometry, Color, Float32BufferAttribute, Group, Mesh, MeshPhongMaterial, SRGBColorSpace } from "three";
import { mergeVertices, toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { linkPoses } from "../../core/robot/kinematics.ts";
import type { RobotModel, Visual } from "../../core/robot/model.ts";
import type { JointSource } from "./joints.ts";

const CREASE = (35 * Math.PI) / 180;
/** Black parts would vanish against the dark table. */
const DARKEST = 0.2;

const geometries = new WeakMap<Visual, BufferGeometry>();

function geometryOf(visual: Visual): BufferGeometry {
  if (!geometries.has(visual)) {
    const bare = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(visual.positions, 3));
    // three takes corners within a hundredth of a unit for the same corner, so it is given millimetres.
    const creased = toCreasedNormals(bare.setIndex(visual.indices).scale(1000, 1000, 1000), CREASE);
    geometries.set(visual, mergeVertices(creased).scale(0.001, 0.001, 0.001));
  }
  return geometries.get(visual)!;
}

function meshOf(visual: Visual) {
  const [red, green, blue] = visual.color.map((share) => DARKEST + share * (1 - DARKEST));
  const color = new Color().setRGB(red!, green!, blue!, SRGBColorSpace);
  const mesh = new Mesh(geometryOf(visual), new MeshPhongMaterial({ color, shininess: 45, specular: "#303030" }));
  mesh.castShadow = true;
  return mesh;
}

export function Robot({ robot, joints }: { robot: RobotModel; joints: JointSource }) {
  const invalidate = useThree((state) => state.invalidate);
  const { body, meshes } = useMemo(() => {
    const meshes = robot.links.map(({ visuals }) => visuals.map(meshOf));
    const links = meshes.map((parts) => parts.reduce((link, part) => link.add(part), new Group()));
    return { body: new Group().add(...links), meshes: meshes.flat() };
  }, [robot]);

  useLayoutEffect(() => {
    const pose = () => {
      for (const [link, { position, rotation }] of linkPoses(robot, joints.getState().position).entries()) {
        body.children[link]!.position.fromArray(position);
        body.children[link]!.quaternion.fromArray(rotation);
      }
      invalidate();
    };
    pose();
    return joints.subscribe(pose);
  }, [robot, joints, body, invalidate]);

  useEffect(
    () => () => {
      for (const { geometry, material } of meshes) {
        geometry.dispose();
        material.dispose();
      }
    },
    [meshes],
  );
  return <primitive object={body} />;
}
