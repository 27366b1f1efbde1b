// Reads text as people really save it: in any common encoding, with or without a byte order mark.
import { isAscii, isUtf8 } from "node:buffer";
import type Iconv from "iconv-lite";

// The detector knows no UTF-16 or UTF-32. Their first four bytes tell: a byte order mark, or two
// letters whose high byte is below 9, as it is for every alphabet from Latin to Arabic.
const UNICODE_STARTS: [encoding: string, hex: RegExp][] = [
  ["utf-32le", /^fffe0000/],
  ["utf-32be", /^0000feff/],
  ["utf-16le", /^(fffe|((?!0000)..0[0-8]){2})/],
  ["utf-16be", /^(feff|((?!0000)0[0-8]..){2})/],
  ["utf-8", /^efbbbf/],
];

const unicodeOf = (bytes: Buffer): string | undefined =>
  UNICODE_STARTS.find(([, hex]) => hex.test(bytes.toString("hex", 0, 4)))?.[0];

const SAMPLE_BYTES = 32 * 1024;

// The legacy encodings take longer to load than a server takes to start, and few files need them.
const loadIconv = async (): Promise<typeof Iconv> => (await import("iconv-lite")).default;

/** The name of the encoding that a file's bytes are in. Among the legacy ones, Firefox's choice. */
export async function detectEncoding(bytes: Buffer): Promise<string> {
  const unicode = unicodeOf(bytes);
  if (unicode || isUtf8(bytes)) return unicode ?? "utf-8";

  const { detect } = await import("chardetng-wasm/dist/chardetng_wasm.js");
  // It reads 2 MB a second, so it gets only the text around the first byte past ASCII.
  const first = bytes.findIndex((byte) => byte > 0x7f);
  return detect(bytes.subarray(Math.max(0, first - 1024), first + SAMPLE_BYTES)).toLowerCase();
}

/** The text of a saved file, with no byte order mark. Line ends are left as they are. */
export async function decodeText(bytes: Buffer, encoding?: string): Promise<string> {
  const from = encoding ?? (await detectEncoding(bytes));
  const text = from === "utf-8" ? bytes.toString() : (await loadIconv()).decode(bytes, from);
  return text.replace(/^\uFEFF+/, "");
}

/**
 * As `decodeText`, piece by piece, for a file of any size. The encoding is chosen once `sampleBytes`
 * have come, counted from the first piece that is not ASCII.
 */
export async function* decodeStream(
  chunks: AsyncIterable<Buffer>,
  sampleBytes: number = SAMPLE_BYTES,
): AsyncGenerator<string> {
  let decoder: ReturnType<typeof Iconv.getDecoder> | undefined;
  let held = Buffer.alloc(0);

  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.write(chunk);
    } else if (held.length === 0 && isAscii(chunk) && !chunk.includes(0) && !unicodeOf(chunk)) {
      // ASCII reads the same in every encoding, so the choice can wait for evidence.
      yield chunk.toString();
    } else {
      // The evidence may be at the very end of its chunk, so some of what follows is needed too.
      const enough = held.length >= sampleBytes;
      held = Buffer.concat([held, chunk]);
      if (!enough) continue;
      decoder = (await loadIconv()).getDecoder(await detectEncoding(held));
      yield decoder.write(held).replace(/^\uFEFF+/, "");
    }
  }
  yield decoder ? (decoder.end() ?? "") : await decodeText(held);
}

/** What to say of a file for which `isBinary` holds. */
export const NOT_TEXT = "it is not a text file. If it should be, save it as UTF-8";

/** Whether decoded text came from something else, such as an image or an archive. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  // Text may have a stray NUL, but not control characters all through it.
  const controls = sample.match(/(?!\s)\p{Cc}/gu)?.length ?? 0;
  return sample.includes("\0") && controls > 1 + sample.length / 50;
}

/** Text as bytes with no byte order mark, or nothing if the encoding lacks one of its characters. */
export async function encodeText(text: string, encoding: string): Promise<Buffer | undefined> {
  if (encoding === "utf-8") return Buffer.from(text);
  const iconv = await loadIconv();
  const bytes = iconv.encode(text, encoding);
  return iconv.decode(bytes, encoding) === text ? bytes : undefined;
}
