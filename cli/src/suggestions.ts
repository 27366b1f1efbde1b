// Lines that the chat's greeting suggests. Each bundled server has its own in `examples.json`.
import { readFileSync } from "node:fs";
import type { ServerEntry } from "@larkspur/host/entry";
import { examplesOf, isBundled } from "./bundled.ts";

interface Suggestions {
  /** Questions about the sample data. They are left out if the server has options, which may name other data. */
  sample?: string[];
  always: string[];
}

export function withSuggestions(entry: ServerEntry): ServerEntry {
  if (!entry.bundled || entry.transport.type !== "stdio") return entry;
  const [, , name = "", ...options] = entry.transport.args;
  // A variant may lack a tool, or be wrong on purpose.
  if (!isBundled(name) || entry.variant || entry.includeTools || entry.excludeTools?.length)
    return entry;

  const { sample = [], always }: Suggestions = JSON.parse(readFileSync(examplesOf(name), "utf8"))
    .suggestions ?? { always: [] };
  return { ...entry, suggestions: options.length > 0 ? always : [...sample, ...always] };
}
