// A log may be far larger than memory, so it is decoded in chunks. ASCII reads alike in every code
// page, so the encoding is chosen at the first chunk that is not plain ASCII.
import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { DAMAGED, decoderFor, guessEncoding, legacyName } from "@larkspur/platform/text";

/** The detector sees past the chunk, whose end may cut the first character that is not ASCII. */
export const LOOK_AHEAD_BYTES = 2 * 1024 * 1024;

export interface ReadOptions {
  signal?: AbortSignal;
  /** Called at the end of a log that is damaged, or is not in Unicode. */
  onEncoding?: (encoding: string) => void;
}

/** The log's text, chunk by chunk. */
export async function* decodeLog(
  file: string,
  { signal, onEncoding }: ReadOptions,
): AsyncGenerator<string> {
  let encoding = "ascii";
  let decoder = await decoderFor("utf-8");
  let isDamaged = false;
  let size = 0;
  for await (const chunk of createReadStream(file, { signal })) {
    // UTF-16 has zeros from its start, and its lines can't be cut at a single byte.
    const mayBeUtf16 = size === 0 && chunk.includes(0);
    if (encoding === "ascii" && (mayBeUtf16 || !isAscii(chunk))) {
      const end = size + LOOK_AHEAD_BYTES - 1;
      const ahead = await buffer(createReadStream(file, { start: size, end }));
      encoding = await guessEncoding(mayBeUtf16 ? ahead : withoutAsciiLines(ahead));
      decoder = await decoderFor(encoding);
    }
    const text = decoder.write(chunk);
    isDamaged ||= text.includes("\uFFFD");
    size += chunk.length;
    yield text;
  }
  // A character that is cut short ends as U+FFFD, but the odd last byte of UTF-16 is only dropped.
  const rest = decoder.end() ?? "";
  isDamaged ||= rest.includes("\uFFFD") || (encoding.startsWith("utf-16") && size % 2 === 1);
  if (isDamaged) onEncoding?.(DAMAGED + encoding);
  else if (legacyName(encoding)) onEncoding?.(encoding);
  yield rest;
}

/** The detector weighs only the first 16 KB that it is given, which ASCII lines would fill. */
function withoutAsciiLines(bytes: Buffer): Buffer {
  const lines = bytes.toString("latin1").split(/(?<=[\r\n])/);
  return Buffer.from(lines.filter((line) => /[\x80-\xff]/.test(line)).join(""), "latin1");
}
