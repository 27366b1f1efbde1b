import { readAs } from "@larkspur/platform/text";
import { warn } from "./log.ts";

/**
 * Names the legacy encoding that a resource's file was read in, if there is one. A resource's
 * contents must be the file's alone, so the name goes into the result's `_meta`, and to stderr.
 */
export function reportEncoding(name: string, encoding?: string): { _meta?: { encoding: string } } {
  if (!encoding) return {};
  warn(readAs(name, encoding));
  return { _meta: { encoding } };
}
