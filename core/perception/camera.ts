import type { Pose } from "../geometry/pose.ts";
import type { Unsubscribe } from "../time.ts";

/** A pinhole camera that looks along +z, with x to the right and y down. */
export interface Intrinsics {
  width: number;
  height: number;
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

export interface ColorFrame {
  /** When it was captured, on the shared clock. */
  time: number;
  /** Planar YUV 4:2:0, BT.601 limited range, at the camera's size. The receiver may keep it but not change it. */
  i420: Uint8Array;
}

export interface Camera {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly fps: number;
  /** A camera may rest while nobody listens, so the first frame can take a moment. */
  onFrame(listener: (frame: ColorFrame) => void): Unsubscribe;
}

export interface RgbdFrame {
  camera: string;
  time: number;
  intrinsics: Intrinsics;
  baseFromCamera: Pose;
  rgb: Uint8Array;
  /** Metres along the camera's z; 0 where there is no reading. */
  depth: Float32Array;
}

/** What a detector finds in one frame. Instance numbers mean nothing beyond that frame. */
export interface Masks {
  /** For each pixel, 0 or the instance's place in `labels` plus one. */
  instances: Uint8Array;
  labels: string[];
}

export interface View {
  frame: RgbdFrame;
  masks: Masks;
}
