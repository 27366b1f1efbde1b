// `--trace`: each MCP message, line of a server's stderr and model request, as a line of JSON.
import { closeSync, openSync } from "node:fs";
import { appendWhole } from "@larkspur/platform/append";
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
 * once, so a crash loses none. A line that can't be written ends the trace, and is told to `onLost`.
 * It is not thrown, since that would fail a call which its server may already have carried out.
 */
export function openTrace(
  file: string | undefined,
  redact: Redact,
  onLost: (message: string) => void = process.emitWarning,
): Trace | undefined {
  if (file === undefined) return undefined;
  const lineOf = (entry: object): string =>
    jsonLine({ v: FORMAT_VERSION, time: new Date(), ...entry }, redact);
  if (file === "-") return (entry) => void process.stderr.write(lineOf(entry));

  const problem = (error: unknown): string =>
    `Can't write the trace to ${file}: ${fileProblem(error)}.`;
  let descriptor: number;
  try {
    descriptor = openSync(userPath(file), "a", 0o600);
  } catch (error) {
    throw new UsageError(problem(error));
  }
  let isLost = false;
  const trace: Trace = (entry) => {
    if (isLost) return;
    try {
      appendWhole(descriptor, lineOf(entry));
    } catch (error) {
      isLost = true;
      onLost(`${problem(error)} The rest goes untraced.`);
    }
  };
  OPEN_FILES.register(trace, descriptor);
  return trace;
}
