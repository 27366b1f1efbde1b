// Starts two servers and compares them. Nothing is printed.
import { redacted } from "@larkspur/host/secrets";
import { Aligner } from "./align.ts";
import { type Comparison, compare } from "./comparison.ts";
import { type Plan, withSides } from "./plan.ts";

export type { WrittenRequest } from "../calls/requests.ts";
export type { ComparedCall } from "./calls.ts";
export type { Change, Difference } from "./definitions.ts";
export type { PassedOver } from "./passed-over.ts";
export type { Siblings } from "./plan.ts";
export type { Comparison };

/**
 * Compares two servers, and removes any scratch folders afterwards. Throws if a server does not
 * start.
 */
export async function compareServers(
  options: Plan & { ignore?: readonly string[] },
): Promise<Comparison> {
  return withSides(options, async ([a, b], requests, redact) => {
    if (!a || !b) throw new Error("A comparison needs two servers.");
    const aligner = new Aligner(requests, options.ignore);
    const comparison = await compare([a, b], requests, aligner, options.gate);
    for (const path of aligner.unused)
      options.notify("warning", `No result has ${path}, so nothing was ignored for it.`);
    return redacted(comparison, redact);
  });
}
