// Who may connect. The API's server and the control socket both ask here.
import { createHash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import type { Role } from "../../core/access.ts";

export const LOOPBACK = "127.0.0.1";
const LOOPBACK_NAMES = [LOOPBACK, "localhost", "[::1]"];

export interface Admission {
  /** The address that the engine listens on. */
  host: string;
  /** The port that the console's page is served from. */
  consolePort: number;
  /** Roles by the digests of their tokens. Looking up a digest takes no time that could hint at a token. */
  roles: Map<string, Role>;
}

export const digestOf = (token: string): string => createHash("sha256").update(token).digest("hex");

/** The request's address, unless it is malformed, or a stranger's name that was pointed at this computer. */
export function addressOf(request: IncomingMessage, { host }: Pick<Admission, "host">): URL | undefined {
  try {
    const url = new URL(`http://${request.headers.host}${request.url}`);
    return host !== LOOPBACK || LOOPBACK_NAMES.includes(url.hostname) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** The caller's role. It needs a token; and a browser, which always says where its page came from, must be on our page. */
export function roleOf(request: IncomingMessage, admission: Admission): Role | undefined {
  const url = addressOf(request, admission);
  if (!url) return undefined;
  const { origin } = request.headers;
  if (origin !== undefined && origin !== new URL(`http://${url.hostname}:${admission.consolePort}`).origin)
    return undefined;
  return admission.roles.get(digestOf(url.searchParams.get("token") ?? ""));
}

export function turnAway(stream: Duplex): void {
  stream.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => stream.destroy());
}
