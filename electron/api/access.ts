import { randomBytes } from "node:crypto";
import type { Role } from "../../core/access.ts";
import { type Admission, digestOf } from "./gate.ts";

/** The tokens of one engine run, kept the same here and in the control process. */
export class Access {
  controlPort = 0;

  constructor(
    readonly admission: Admission,
    private readonly tellControl: (admission: Admission) => Promise<number>,
  ) {}

  async issue(role: Role): Promise<string> {
    const token = randomBytes(24).toString("base64url");
    this.admission.roles.set(digestOf(token), role);
    this.controlPort = await this.tellControl(this.admission);
    return token;
  }
}
