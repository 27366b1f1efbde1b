// Text that people write, such as notes, pages and logs, in whichever encoding they saved it.
// JSON, `.env` and piped input are never guessed at: see unicode.ts.
import type Iconv from "iconv-lite";

// Unicode and the common code pages. Each rarer one would be another way to misread a short file.
// Without `ascii`, the detector calls a plain file Windows-1252.
const ENCODINGS = [
  ...["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"],
  ...["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"],
  ...["iso8859-2", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949"],
];

// Both libraries take longer to load than a server takes to start, so they load at first use.
const loadIconv = async (): Promise<typeof Iconv> => (await import("iconv-lite")).default;

/** The name of the encoding that a file's bytes are in. Among the legacy ones it is a guess. */
export async function detectEncoding(bytes: Buffer): Promise<string> {
  const { chardet } = await import("jschardet");
  const options = { includeEncodings: ENCODINGS, maxBytes: Number.MAX_SAFE_INTEGER };
  // The detector names no encoding for what looks like another format, as "BMW" does like a bitmap.
  return chardet.detect(bytes, options).encoding?.toLowerCase() ?? "utf-8";
}

/** The text of a saved file, with no byte order mark. Line ends are left as they are. */
export async function decodeText(bytes: Buffer, encoding?: string): Promise<string> {
  const text = (await loadIconv()).decode(bytes, encoding ?? (await detectEncoding(bytes)));
  return text.replace(/^\uFEFF+/, "");
}

/** Decodes a file that comes in pieces. */
export async function decoderFor(encoding: string): Promise<ReturnType<typeof Iconv.getDecoder>> {
  return (await loadIconv()).getDecoder(encoding);
}

/** An encoding's name if it is not Unicode. A result must give it, since the guess may be wrong. */
export function legacyName(encoding: string): string | undefined {
  return /^(?:utf-|ascii$)/.test(encoding) ? undefined : encoding;
}

/** What a result says of a file that was read in a legacy encoding. */
export function readAs(name: string, encoding: string): string {
  return `${name} was read as ${encoding}, not UTF-8, so some characters may be wrong.`;
}

/**
 * A file's bytes with text added after them, in the file's own encoding. It gives nothing if the
 * encoding lacks a character, or if the longer file would be read differently.
 */
export async function appendText(bytes: Buffer, added: string): Promise<Buffer | undefined> {
  const detected = await detectEncoding(bytes);
  const text = await decodeText(bytes, detected);
  // The name of UTF-16 or UTF-32 with a byte order mark leaves out the order, which the mark gives.
  const order = /^utf-(?:16|32)$/.test(detected) ? (bytes[0] === 0xff ? "le" : "be") : "";
  // ASCII is UTF-8 too, and stays so whatever is added.
  const encoding = bytes.equals(Buffer.from(text)) ? "utf-8" : detected + order;

  const whole = Buffer.concat([bytes, (await loadIconv()).encode(added, encoding)]);
  return (await decodeText(whole)) === text + added ? whole : undefined;
}

/** What to say of a file for which `isBinary` holds. */
export const NOT_TEXT = "it is not a text file. If it should be, save it as UTF-8";

/** Whether decoded text came from something else, such as an image or an archive. */
export function isBinary(text: string): boolean {
  const start = text.slice(0, 32 * 1024);
  // Text may have a stray NUL, but not control characters all through it.
  const controls = start.match(/(?!\s)\p{Cc}/gu)?.length ?? 0;
  return start.includes("\0") && controls > 1 + start.length / 50;
}
