// Turns a URDF file as ROS users have it into one that MuJoCo's own URDF reader takes.
import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Document } from "@xmldom/xmldom";
import { UserError } from "../../../core/errors.ts";
import type { Mujoco } from "../mujoco.ts";
import { toBinaryStl } from "./mesh-files.ts";

const FOLDER = "/urdf";

/** Keeps visual shapes and fixed frames, and tolerates the made-up inertias that URDF files tend to have. */
const COMPILER = {
  discardvisual: "false",
  fusestatic: "false",
  strippath: "false",
  balanceinertia: "true",
  boundmass: "0.001",
  boundinertia: "1e-7",
};

function foldersAbove(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder))];
}

/** `package://name/path` is looked for in and beside each folder above the URDF file, then along ROS_PACKAGE_PATH. */
function locateMesh(reference: string, urdfPath: string): string {
  const [, name = "", inside] = /^(?:package|model):\/\/([^/]+)\/(.*)/.exec(reference) ?? [];
  const roots = [...foldersAbove(dirname(urdfPath)), ...(process.env.ROS_PACKAGE_PATH?.split(delimiter) ?? [])];
  const candidates = inside
    ? roots.flatMap((root) => [join(root, name, inside), join(root, inside)])
    : [reference.startsWith("file://") ? fileURLToPath(reference) : resolve(dirname(urdfPath), reference)];
  const found = candidates.find(existsSync);
  if (!found)
    throw new UserError(
      `Cannot find the mesh ${reference}. Keep the robot's folders together, as its maker ships them.`,
    );
  return found;
}

/** Writes the adapted file and its meshes where MuJoCo can read them, and returns its path there. */
export function stageUrdf({ FS }: Mujoco, document: Document, path: string): string {
  const robot = document.documentElement!;
  if (Array.from(robot.getElementsByTagName("*")).some((element) => element.tagName.startsWith("xacro:"))) {
    throw new UserError("It is a xacro template. Run xacro on it first, and load the URDF file that it prints.");
  }
  FS.mkdir(FOLDER);
  const staged = new Map<string, string>();
  for (const mesh of Array.from(robot.getElementsByTagName("mesh"))) {
    const source = locateMesh(mesh.getAttribute("filename") ?? "", path);
    if (!staged.has(source)) {
      staged.set(source, `mesh${staged.size}.stl`);
      FS.writeFile(`${FOLDER}/${staged.get(source)}`, toBinaryStl(source));
    }
    mesh.setAttribute("filename", staged.get(source)!);
  }
  // URDF lets shapes share a name; MuJoCo does not.
  for (const tag of ["visual", "collision"]) {
    for (const shape of Array.from(robot.getElementsByTagName(tag))) shape.removeAttribute("name");
  }
  for (const old of Array.from(robot.getElementsByTagName("mujoco"))) old.parentNode?.removeChild(old);
  const compiler = document.createElement("compiler");
  for (const [name, value] of Object.entries(COMPILER)) compiler.setAttribute(name, value);
  robot.appendChild(document.createElement("mujoco")).appendChild(compiler);
  FS.writeFile(`${FOLDER}/robot.urdf`, document.toString());
  return `${FOLDER}/robot.urdf`;
}
