import type { CameraConfig } from "./config.ts";
import type { FoundCamera } from "./discovery.ts";

/** USB 2 lets isochronous transfers have 80% of a bus. Bytes a second, for each megabit of the link. */
const USABLE = (1e6 / 8) * 0.8;
/** Raw is YUYV. For MJPEG it is a guess: each camera chooses what to reserve, and some reserve as much as for raw. */
const BYTES_PER_PIXEL = { raw: 2, mjpeg: 0.5 };

type Plugged = Pick<CameraConfig, "name" | "width" | "height" | "fps" | "format"> & Pick<FoundCamera, "usb">;

export function bandwidthWarnings(cameras: Plugged[]): string[] {
  const buses = new Set(cameras.flatMap(({ usb }) => usb?.bus ?? []));
  return [...buses].flatMap((bus) => {
    const sharing = cameras.filter(({ usb }) => usb?.bus === bus);
    const rates = sharing.map(
      ({ width, height, fps, format = "raw" }) => width * height * fps * BYTES_PER_PIXEL[format],
    );
    const needed = rates.reduce((sum, rate) => sum + rate);
    const room = Math.max(...sharing.map(({ usb }) => usb!.speed)) * USABLE;
    if (!(needed > room)) return [];
    const names = sharing.map(({ name }) => name).join(", ");
    const amounts = `about ${Math.round(needed / 1e6)} MB/s, and it carries ${Math.round(room / 1e6)}`;
    return `The cameras on USB bus ${bus} (${names}) need ${amounts}. Use another controller, MJPEG or a smaller size.`;
  });
}
