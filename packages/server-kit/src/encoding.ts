import { readAs } from "@larkspur/platform/text";
import { warn } from "./log.ts";

/**
 * Reports that a resource's file is damaged, or was read in a legacy encoding. A resource's contents
 * must be only the file's text, so the encoding goes into the result's `_meta`, and to stderr.
 */
export function reportEncoding(name: string, encoding?: string): { _meta?: { encoding: string } } {
  if (!encoding) return {};
  warn(readAs(name, encoding));
  return { _meta: { encoding } };
}
