// A bundled server's `examples.json`: the calls that tell its variants apart, and how to run them offline.
import { readFileSync } from "node:fs";
import type { ServerEntry } from "@larkspur/host/entry";
import * as z from "zod";
import { type Request, requestSchema } from "../calls/requests.ts";

const calls = z.array(requestSchema);

const examplesSchema = z.object({
  options: z.array(z.string()),
  env: z.record(z.string(), z.string()),
  calls,
  variants: z.record(z.string(), z.object({ calls })),
});

export interface Examples {
  options: string[];
  env: Record<string, string>;
  requests: Request[];
}

/** The calls of the named variants, or where neither side is a variant, the server's own. */
export function readExamples(file: URL, variants: string[]): Examples {
  const { options, env, ...lists } = examplesSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  const own = Object.entries(lists.variants).flatMap(([name, { calls }]) =>
    variants.includes(name) ? calls : [],
  );
  return { options, env, requests: own.length > 0 ? own : lists.calls };
}

/** A bundled server's entry, with the options and environment that its examples ask for. */
export function asInExamples(entry: ServerEntry, { options, env }: Examples): ServerEntry {
  const { transport } = entry;
  if (transport.type !== "stdio") return entry;
  const args = [...transport.args, ...options];
  return { ...entry, transport: { ...transport, args, env: { ...transport.env, ...env } } };
}
