import { z } from "zod";

const side = z.int().min(16).max(4096).multipleOf(2, "A camera's width and height must be even.");
const address = z.string().max(2000);

export const cameraConfigSchema = z.object({
  name: z
    .string()
    .trim()
    .regex(/^\p{L}[\p{L}\p{N}_-]{0,39}$/u, "A camera's name is a letter, then up to 39 letters, digits, _ or -."),
  address,
  width: side.default(640),
  height: side.default(480),
  fps: z.number().min(1).max(120).default(30),
  /** What a USB camera sends over the cable. */
  format: z.enum(["mjpeg", "raw"]).optional(),
  /** V4L2 values to hold. Without them the camera is locked where its automatics have settled. */
  exposure: z.int().min(1).max(100_000).optional(),
  focus: z.int().min(0).max(100_000).optional(),
  /** A source of 16-bit millimetres of the same size and rate. */
  depthAddress: address.optional(),
});
export type CameraConfig = z.infer<typeof cameraConfigSchema>;
export type CameraRequest = z.input<typeof cameraConfigSchema>;
