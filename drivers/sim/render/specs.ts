// Apart from the drawing code, so that a process can know the cameras without loading it.
export const CAMERA_NAMES = ["overhead", "wrist"] as const;
export const CAMERA_SIZE = { width: 640, height: 480 };
export const CAMERA_FPS = 30;

export type CameraName = (typeof CAMERA_NAMES)[number];
