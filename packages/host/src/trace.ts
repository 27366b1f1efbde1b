// `--trace`: each MCP message, line of a server's stderr and model request, as a line of JSON.
import { appendFileSync, closeSync, openSync } from "node:fs";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { jsonLine } from "./json-lines.ts";
import type { Redact } from "./secrets.ts";

const FORMAT_VERSION = 1;

/**
 * Closes a trace's file once the trace is garbage-collected. A program that uses the library may
 * open many.
 */
const OPEN_FILES = new FinalizationRegistry(closeSync);

export type Trace = (
  entry: { type: "mcp" | "stderr" | "model_request" | "model_reply" } & Record<string, unknown>,
) => void;

/**
 * Opens a trace that appends to the file, or writes to stderr for `-`. Each line is written at
 * once, so a crash loses none.
 */
export function openTrace(file: string | undefined, redact: Redact): Trace | undefined {
  if (file === undefined) return undefined;
  try {
    const descriptor = file === "-" ? undefined : openSync(userPath(file), "a", 0o600);
    const trace: Trace = (entry) => {
      const line = jsonLine({ v: FORMAT_VERSION, time: new Date(), ...entry }, redact);
      if (descriptor === undefined) process.stderr.write(line);
      else appendFileSync(descriptor, line);
    };
    if (descriptor !== undefined) OPEN_FILES.register(trace, descriptor);
    return trace;
  } catch (error) {
    throw new UsageError(`Can't write the trace to ${file}: ${fileProblem(error)}.`);
  }
}
