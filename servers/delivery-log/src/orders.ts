// Finds orders in the log by their ids.
import type { ReadOptions } from "./decode.ts";
import { idsIn, naming } from "./ids.ts";
import { MAX_RESOURCE_BYTES, streamLog } from "./log.ts";

// A reply holds 100 completions. One more tells the SDK to say that there are others.
const MAX_COMPLETIONS = 101;

/** The lines about one order, in the log's order. The list is empty for an unknown order. */
export async function readOrder(
  file: string,
  id: string,
  signal?: AbortSignal,
  onEncoding?: ReadOptions["onEncoding"],
): Promise<string[]> {
  const namesIt = naming(comparable(id));
  const found: string[] = [];
  let bytes = 0;

  for await (const lines of streamLog(file, { signal, onEncoding })) {
    for (const line of lines.filter(namesIt)) {
      found.push(copyOf(line));
      bytes += Buffer.byteLength(line);
    }
    if (bytes > MAX_RESOURCE_BYTES) {
      throw new Error(`Order ${id} has over 2 MB of lines, the limit. Read them in ${file}.`);
    }
  }
  return found;
}

/** The first ids in the log that begin with what was typed. */
export async function completeOrderId(file: string, typed: string): Promise<string[]> {
  const prefix = comparable(typed);
  const found = new Set<string>();

  for await (const lines of streamLog(file)) {
    const ids = lines.filter((line) => line.toLowerCase().includes(prefix)).flatMap(idsIn);
    for (const id of ids) {
      if (id.toLowerCase().startsWith(prefix) && !found.has(id)) found.add(copyOf(id));
      if (found.size === MAX_COMPLETIONS) return [...found];
    }
  }
  return [...found];
}

function comparable(id: string): string {
  return id.trim().replace(/^#/, "").toLowerCase();
}

/** Copies a string. In V8 a slice keeps its parent in memory, which here is a whole chunk of the log. */
function copyOf(text: string): string {
  return Buffer.from(text).toString();
}
