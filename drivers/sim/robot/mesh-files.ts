// Reads the mesh formats that URDF files use and MuJoCo does not: text STL, COLLADA, and OBJ files of several parts.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { DOMParser } from "@xmldom/xmldom";
import { BufferAttribute, BufferGeometry, Group, Mesh, type Object3D } from "three";
import { STLExporter } from "three/examples/jsm/exporters/STLExporter.js";
import { ColladaLoader } from "three/examples/jsm/loaders/ColladaLoader.js";
import { OBJLoader } from "three/examples/jsm/loaders/OBJLoader.js";
import { STLLoader } from "three/examples/jsm/loaders/STLLoader.js";
import { mergeGeometries } from "three/examples/jsm/utils/BufferGeometryUtils.js";
import { UserError } from "../../../core/errors.ts";
import { lighten } from "./shapes.ts";

export function parseXml(text: string) {
  const onError = (level: string, message: string) => {
    if (level !== "warning") throw new Error(message);
  };
  return new DOMParser({ onError }).parseFromString(text, "text/xml");
}

export const readText = (path: string): string => new TextDecoder().decode(readFileSync(path));

function readCollada(path: string): Object3D {
  // three's loader takes its XML parser from the global scope, and would fetch textures through a page.
  Object.assign(globalThis, { DOMParser });
  const document = parseXml(readText(path));
  for (const images of Array.from(document.getElementsByTagName("library_images")))
    images.parentNode?.removeChild(images);
  for (const texture of Array.from(document.getElementsByTagName("texture"))) texture.parentNode?.removeChild(texture);
  // ROS takes a mesh's coordinates as they stand, whichever axis the file calls up.
  for (const axis of Array.from(document.getElementsByTagName("up_axis"))) axis.textContent = "Y_UP";
  const collada = new ColladaLoader().parse(document.toString(), "");
  if (!collada) throw new UserError(`${path} is not a COLLADA mesh.`);
  return collada.scene;
}

const READERS: Record<string, (path: string) => Object3D> = {
  ".stl": (path) => new Mesh(new STLLoader().parse(new Uint8Array(readFileSync(path)).buffer)),
  ".obj": (path) => new OBJLoader().parse(readText(path)),
  ".dae": readCollada,
};

/** All of a mesh file's triangles, as three corners each. */
export function readTriangles(path: string): Float32Array {
  const read = READERS[extname(path).toLowerCase()];
  if (!read) throw new UserError(`Cannot read the mesh ${path}. Reins reads ${Object.keys(READERS).join(", ")}.`);
  const root = new Group().add(read(path));
  root.updateMatrixWorld();
  const parts: BufferGeometry[] = [];
  root.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const shape = new BufferGeometry()
      .setAttribute("position", node.geometry.attributes.position)
      .setIndex(node.geometry.index);
    parts.push((shape.index ? shape.toNonIndexed() : shape.clone()).applyMatrix4(node.matrixWorld));
  });
  if (parts.length === 0) throw new UserError(`The mesh ${path} holds no triangles.`);
  return mergeGeometries(parts).attributes.position!.array as Float32Array;
}

/** The mesh as a binary STL file, less any detail under a twentieth of a millimetre. */
export function toBinaryStl(path: string): Uint8Array {
  const positions = readTriangles(path);
  const shape = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
  shape.setIndex(
    new BufferAttribute(
      lighten(
        positions,
        Uint32Array.from({ length: positions.length / 3 }, (_, i) => i),
        0.00005,
      ),
      1,
    ),
  );
  return new Uint8Array(new STLExporter().parse(new Mesh(shape), { binary: true }).buffer);
}
