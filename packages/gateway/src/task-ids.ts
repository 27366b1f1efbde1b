// Keeps each task of the 2026-07-28 protocol to the caller that started it. The server behind sees
// only one client, and such a caller has no session. So the id that a caller is given ends in a
// signature of the server's id and of the caller's name, and nothing needs to be remembered.
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";

export class TaskIds {
  readonly #key = randomBytes(32);

  /** `caller` is absent if no token is asked for. The signature then makes an id unguessable. */
  sign(taskId: string, caller: string | undefined): string {
    const signature = createHmac("sha256", this.#key).update(JSON.stringify([taskId, caller]));
    return `${taskId}.${signature.digest("base64url")}`;
  }

  /** The server's own id, if `signed` was given to this caller. */
  verify(signed: string, caller: string | undefined): string | undefined {
    const taskId = signed.slice(0, signed.lastIndexOf("."));
    const [given, right] = [Buffer.from(signed), Buffer.from(this.sign(taskId, caller))];
    return given.length === right.length && timingSafeEqual(given, right) ? taskId : undefined;
  }
}
