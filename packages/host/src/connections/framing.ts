// Finds the JSON-RPC messages in a server's stdout, where each is on a line of its own.
import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { readMessage } from "./message.ts";

export const MAX_MESSAGE_MEGABYTES = 32;

/** How many opening braces of one line are tried as the start of a message. */
const MAX_STARTS = 64;

interface Handlers {
  onMessage: (message: JSONRPCMessage) => void;
  /** Called with text that is not a message, such as a banner or a stray `console.log`. */
  onNoise: (text: string) => void;
  onOversize: () => void;
}

/** Returns the function to feed with chunks of stdout. */
export function messageReader(handlers: Handlers): (chunk: Buffer) => void {
  return lineSplitter((line) => readLine(line, handlers), handlers.onOversize);
}

/** Returns the function to feed with chunks of a stream. A line past the limit is given as empty. */
export function lineSplitter(
  onLine: (line: string) => void,
  onOversize: () => void,
): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;
  const limit = MAX_MESSAGE_MEGABYTES * 2 ** 20;

  function collect(part: Buffer): void {
    if (size > limit) return;
    size += part.length;
    if (size <= limit) parts.push(part);
    else {
      parts = [];
      onOversize();
    }
  }

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end !== -1; end = chunk.indexOf("\n", start)) {
      collect(chunk.subarray(start, end));
      const line = Buffer.concat(parts).toString();
      [parts, size, start] = [[], 0, end + 1];
      onLine(line);
    }
    collect(chunk.subarray(start));
  };
}

/**
 * Stray text that has no line break ends up on the same line as the next message, so a message may
 * start mid-line.
 */
function readLine(line: string, { onMessage, onNoise }: Handlers): void {
  // A failed parse is slow, so a line that can't end a message is not parsed.
  let start = line.trimEnd().endsWith("}") ? line.indexOf("{") : -1;
  let message: JSONRPCMessage | undefined;
  for (let tries = 0; start !== -1 && tries < MAX_STARTS; tries++) {
    message = readMessage(line.slice(start));
    if (message) break;
    start = line.indexOf("{", start + 1);
  }

  const noise = (message ? line.slice(0, start) : line).trim();
  if (noise) onNoise(noise);
  if (message) onMessage(message);
}
