import { axesOf, compose, invert, type Pose, rotate } from "../../../core/geometry/pose.ts";
import { normalize, type Vec3 } from "../../../core/geometry/vector.ts";
import type { Intrinsics } from "../../../core/perception/camera.ts";
import type { Visual } from "../../../core/robot/model.ts";

/** A visual made ready to draw. `instance` is what its pixels hold in the mask. */
export interface Drawable {
  positions: Float32Array;
  indices: Uint32Array;
  color: Vec3;
  instance: number;
}

export const drawable = ({ positions, indices, color }: Visual, instance: number): Drawable => ({
  positions: Float32Array.from(positions),
  indices: Uint32Array.from(indices),
  color,
  instance,
});

const NEAR = 0.004;
const SUN = normalize([0.45, 0.3, 0.85]);
const AMBIENT = 0.5;
const BACKGROUND = 0x00302824;

/** Draws flat-shaded triangles into colour, depth and instance at once. */
export class Rasteriser {
  /** For each pixel: red, green, blue and instance, from the lowest byte up. */
  readonly pixels: Uint32Array;
  /** For each pixel, one over its depth; 0 where nothing was drawn. */
  readonly nearness: Float32Array;
  private cameraFromBase: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
  private vertices = new Float64Array(0);
  private paint = 0;

  constructor(readonly intrinsics: Intrinsics) {
    this.pixels = new Uint32Array(intrinsics.width * intrinsics.height);
    this.nearness = new Float32Array(this.pixels.length);
  }

  begin(baseFromCamera: Pose): void {
    this.cameraFromBase = invert(baseFromCamera);
    this.pixels.fill(BACKGROUND);
    this.nearness.fill(0);
  }

  draw({ positions, indices, color, instance }: Drawable, baseFromShape: Pose): void {
    const v = this.toCamera(positions, compose(this.cameraFromBase, baseFromShape));
    const [sunX, sunY, sunZ] = rotate(this.cameraFromBase.rotation, SUN);
    const [red, green, blue] = [color[0] * 255, color[1] * 255, color[2] * 255];
    for (let i = 0; i < indices.length; i += 3) {
      const a = 3 * indices[i]!;
      const b = 3 * indices[i + 1]!;
      const c = 3 * indices[i + 2]!;
      if (v[a + 2]! < NEAR && v[b + 2]! < NEAR && v[c + 2]! < NEAR) continue;
      const ux = v[b]! - v[a]!;
      const uy = v[b + 1]! - v[a + 1]!;
      const uz = v[b + 2]! - v[a + 2]!;
      const wx = v[c]! - v[a]!;
      const wy = v[c + 1]! - v[a + 1]!;
      const wz = v[c + 2]! - v[a + 2]!;
      const nx = uy * wz - uz * wy;
      const ny = uz * wx - ux * wz;
      const nz = ux * wy - uy * wx;
      const offset = nx * v[a]! + ny * v[a + 1]! + nz * v[a + 2]!;
      if (!(offset < 0)) continue;
      const lit = (nx * sunX + ny * sunY + nz * sunZ) / Math.sqrt(nx * nx + ny * ny + nz * nz);
      const light = AMBIENT + (1 - AMBIENT) * (lit > 0 ? lit : 0.25 * lit);
      this.paint = (red * light) | ((green * light) << 8) | ((blue * light) << 16) | (instance << 24);
      this.fill(a, b, c, nx / offset, ny / offset, nz / offset);
    }
  }

  private toCamera(positions: Float32Array, cameraFromShape: Pose): Float64Array {
    if (this.vertices.length < positions.length) this.vertices = new Float64Array(positions.length);
    const { vertices } = this;
    const [xAxis, yAxis, zAxis] = axesOf(cameraFromShape.rotation);
    for (let k = 0; k < 3; k++) {
      const [x, y, z, origin] = [xAxis[k]!, yAxis[k]!, zAxis[k]!, cameraFromShape.position[k]!];
      for (let i = 0; i < positions.length; i += 3) {
        vertices[i + k] = origin + x * positions[i]! + y * positions[i + 1]! + z * positions[i + 2]!;
      }
    }
    return vertices;
  }

  /**
   * Fills a triangle whose plane is `px·x + py·y + pz·z = 1`. Each edge and the lens span a plane, and a pixel's ray
   * must lie inside all three. That holds also for a triangle that reaches behind the camera, so nothing is clipped.
   */
  private fill(a: number, b: number, c: number, px: number, py: number, pz: number): void {
    const { vertices: v, pixels, nearness, paint, edges } = this;
    const { width, height, fx, fy, cx, cy } = this.intrinsics;
    let top = 0;
    let bottom = height - 1;
    if (v[a + 2]! > NEAR && v[b + 2]! > NEAR && v[c + 2]! > NEAR) {
      const ya = v[a + 1]! / v[a + 2]!;
      const yb = v[b + 1]! / v[b + 2]!;
      const yc = v[c + 1]! / v[c + 2]!;
      top = Math.max(top, Math.ceil(cy + fy * Math.min(ya, yb, yc)));
      bottom = Math.min(bottom, Math.floor(cy + fy * Math.max(ya, yb, yc)));
    }
    if (top > bottom) return;
    this.setEdge(0, b, a);
    this.setEdge(3, c, b);
    this.setEdge(6, a, c);
    const slope = px / fx;
    for (let row = top; row <= bottom; row++) {
      const y = (row - cy) / fy;
      let left = 0;
      let right = width - 1;
      for (let edge = 0; edge < 9; edge += 3) {
        const along = edges[edge]!;
        const rest = edges[edge + 1]! * y + edges[edge + 2]!;
        if (along > 0) left = Math.max(left, cx - (fx * rest) / along);
        else if (along < 0) right = Math.min(right, cx - (fx * rest) / along);
        else if (rest < 0) right = -1;
      }
      if (left > right) continue;
      const first = Math.ceil(left) | 0;
      const end = (row * width + Math.floor(right)) | 0;
      let near = slope * (first - cx) + py * y + pz;
      for (let at = row * width + first; at <= end; at++, near += slope) {
        if (near <= nearness[at]!) continue;
        nearness[at] = near;
        pixels[at] = paint;
      }
    }
  }

  private readonly edges = new Float64Array(9);

  private setEdge(at: number, from: number, to: number): void {
    const { vertices: v, edges } = this;
    edges[at] = v[from + 1]! * v[to + 2]! - v[from + 2]! * v[to + 1]!;
    edges[at + 1] = v[from + 2]! * v[to]! - v[from]! * v[to + 2]!;
    edges[at + 2] = v[from]! * v[to + 1]! - v[from + 1]! * v[to]!;
  }
}
