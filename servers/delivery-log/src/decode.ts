// A log may be far larger than memory, so the detector can't be given all of it. Most lines are
// ASCII, which reads alike in every code page, so the choice waits for the first line that is not.
import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decoderFor, detectEncoding, legacyName } from "@larkspur/platform/text";

const LOOK_AHEAD_BYTES = 2 * 1024 * 1024;

export interface ReadOptions {
  signal?: AbortSignal;
  /** Called once if the log is read in an encoding other than Unicode. */
  onLegacyEncoding?: (encoding: string) => void;
}

/** The log's text, piece by piece. */
export async function* decodeLog(
  file: string,
  { signal, onLegacyEncoding }: ReadOptions,
): AsyncGenerator<string> {
  let decoder: Awaited<ReturnType<typeof decoderFor>> | undefined;
  let offset = 0;
  for await (const chunk of createReadStream(file, { signal })) {
    // UTF-16 has zeros from its start, and its lines can't be cut at a single byte.
    const mayBeUtf16 = offset === 0 && chunk.includes(0);
    if (!decoder && (mayBeUtf16 || !isAscii(chunk))) {
      const end = offset + LOOK_AHEAD_BYTES - 1;
      const ahead = await buffer(createReadStream(file, { start: offset, end }));
      const encoding = await detectEncoding(mayBeUtf16 ? ahead : withoutAsciiLines(ahead));
      if (encoding !== "ascii") decoder = await decoderFor(encoding);
      if (legacyName(encoding)) onLegacyEncoding?.(encoding);
    }
    offset += chunk.length;
    yield decoder ? decoder.write(chunk) : chunk.toString();
  }
  yield decoder?.end() ?? "";
}

/** The detector weighs only the start of what it is given, which ASCII lines would fill. */
function withoutAsciiLines(bytes: Buffer): Buffer {
  const lines = bytes.toString("latin1").split(/(?<=[\r\n])/);
  return Buffer.from(lines.filter((line) => /[\x80-\xff]/.test(line)).join(""), "latin1");
}
