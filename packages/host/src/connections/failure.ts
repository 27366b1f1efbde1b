// Describes a server's failure to the user.
import { codeOf, messageOf } from "@larkspur/platform/errors";
import { SdkHttpError, SseError, type Transport } from "@modelcontextprotocol/client";
import type { Redact } from "../secrets.ts";
import { StdioTransport } from "./stdio.ts";

const STDERR = { lines: 12, width: 400 };

/** The cause of a failure, as the end of a sentence, followed by the end of the server's stderr. */
export function describeFailure(
  error: unknown,
  transport: Transport | undefined,
  redact: Redact,
): string {
  if (!(transport instanceof StdioTransport)) return redact(describeHttpFailure(error));

  const { exit, problem } = transport;
  if (problem) return redact(problem);
  const ending = exit?.signal
    ? `was killed by ${exit.signal}`
    : `exited with status ${exit?.status}`;
  const cause = exit ? `it ${ending}.` : redact(messageOf(error));
  const stderr = redact(transport.stderr).trim();
  if (!stderr) return cause;

  const lines = withoutStacks(stderr.split(/\r?\n/)).slice(-STDERR.lines);
  return [
    `${cause} The end of its stderr:`,
    ...lines.map((line) => line.slice(0, STDERR.width)),
  ].join("\n  ");
}

/** Node and Java print the cause first, and then a stack long enough to push it out of sight. */
function withoutStacks(lines: string[]): string[] {
  const isFrame = (line = ""): boolean => /^\s+at \S/.test(line);
  return lines
    .filter((line) => line.trim() && !(isFrame(line) && /[ (]node:/.test(line)))
    .filter((line, index, kept) => !(isFrame(line) && isFrame(kept[index - 1])));
}

function statusOf(error: unknown): number | undefined {
  if (error instanceof SdkHttpError) return error.data.status;
  return error instanceof SseError ? error.code : undefined;
}

function describeHttpFailure(error: unknown): string {
  const status = statusOf(error);
  if (status) {
    if (status === 403)
      return `it answered HTTP 403, so this token or account may not do that. ${messageOf(error).replace(/\s+/g, " ").slice(0, 300)}`;
    const denied = status === 401;
    return `it answered HTTP ${status}. ${denied ? 'It needs a valid token, which goes in a config entry\'s "headers"' : "Check its URL"}.`;
  }
  const code = systemCode(error);
  return code
    ? `the connection failed (${code}). Check its URL, and that it is running.`
    : messageOf(error);
}

/**
 * The system's error code, such as ECONNREFUSED. The SDK wraps that in errors with codes of its
 * own.
 */
function systemCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return error.message === "fetch failed" ? codeOf(error.cause) : systemCode(error.cause);
}
