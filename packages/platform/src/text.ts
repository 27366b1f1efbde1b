// Text that people write, such as notes, pages and logs, in whichever encoding they saved it.
// JSON, `.env` and piped input are never guessed at: see unicode.ts.
import type Iconv from "iconv-lite";

// Unicode and the common code pages. Each rarer one would be another way to misread a short file:
// with the Baltic one, for instance, the French "plaît" is read as "plaīt".
// Without `ascii`, the detector calls a plain file Windows-1252.
const ENCODINGS = [
  ...["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"],
  ...["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"],
  ...["iso8859-2", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949"],
];

/** Goes before an encoding's name when some of a file's bytes are not valid in that encoding. */
export const DAMAGED = "damaged ";

// Both libraries take longer to load than a server takes to start, so they load at first use.
const loadIconv = async (): Promise<typeof Iconv> => (await import("iconv-lite")).default;

/** The detector's name for the encoding of a file, or of its start. A legacy one is a guess. */
export async function guessEncoding(bytes: Buffer): Promise<string> {
  const { chardet } = await import("jschardet");
  const options = { includeEncodings: ENCODINGS, maxBytes: Number.MAX_SAFE_INTEGER };
  // The detector names no encoding for what looks like binary data.
  return chardet.detect(bytes, options).encoding?.toLowerCase() ?? "utf-8";
}

/** The encoding of a whole file, such as `utf-8`, or `damaged utf-8` if decoding loses bytes. */
export async function detectEncoding(bytes: Buffer): Promise<string> {
  const iconv = await loadIconv();
  const encoding = await guessEncoding(bytes);
  const exact = withByteOrder(encoding, bytes);
  const text = iconv.decode(bytes, exact, { stripBOM: false });
  // U+FFFD replaces a bad byte, but a Unicode file may also hold that character in its own right.
  const isWhole = encoding.startsWith("utf-")
    ? iconv.encode(text, exact).equals(bytes)
    : !text.includes("\uFFFD");
  return isWhole ? encoding : DAMAGED + encoding;
}

/** The name of UTF-16 or UTF-32 with a byte order mark leaves out the order, which the mark gives. */
function withByteOrder(encoding: string, bytes: Buffer): string {
  if (!/^utf-(?:16|32)$/.test(encoding)) return encoding;
  return encoding + (bytes[0] === 0xff ? "le" : "be");
}

/** The text of a saved file, with no byte order mark. Line ends are left as they are. */
export async function decodeText(bytes: Buffer, encoding?: string): Promise<string> {
  const name = encoding?.replace(DAMAGED, "") ?? (await guessEncoding(bytes));
  return (await loadIconv()).decode(bytes, name).replace(/^\uFEFF+/, "");
}

/** Decodes a file that comes in pieces. */
export async function decoderFor(encoding: string): Promise<ReturnType<typeof Iconv.getDecoder>> {
  return (await loadIconv()).getDecoder(encoding);
}

/**
 * An encoding's name, if it is a guess or the file is damaged. A result must give it: the text may be
 * wrong. UTF-16 with no byte order mark is a guess too, since short UTF-8 with a stray NUL looks like it.
 */
export function legacyName(encoding: string): string | undefined {
  return /^(?:utf-\d+|ascii)$/.test(encoding) ? undefined : encoding;
}

/** What a result says of a file that is damaged, or whose encoding is a guess. */
export function readAs(name: string, encoding: string): string {
  return encoding.startsWith(DAMAGED)
    ? `${name} was read as ${encoding}: some bytes are not valid in it, and are missing or shown as \uFFFD.`
    : `${name} was read as ${encoding}, not UTF-8, so some characters may be wrong.`;
}

/**
 * A file's bytes with text added after them, in the file's own encoding. If that is not safe, it
 * gives the reason instead, as words that follow the file's name.
 */
export async function appendText(
  bytes: Buffer,
  added: string,
): Promise<Buffer | { refusal: string }> {
  const iconv = await loadIconv();
  const detected = await detectEncoding(bytes);
  const refuse = (why: string): { refusal: string } => ({
    refusal: `was read as ${detected}${why}`,
  });
  if (detected.startsWith(DAMAGED))
    return refuse(": some bytes are not valid in it, so adding text could mix two encodings");
  // UTF-16 with no byte order mark is known by its NULs, and one stray NUL can fool the detector.
  if (/^utf-16-[lb]e$/.test(detected) && !isBinary(bytes.toString()))
    return refuse(", which is a guess: it could also be UTF-8 with a stray NUL");

  const text = await decodeText(bytes, detected);
  // ASCII is UTF-8 too, and stays so whatever is added.
  const encoding = bytes.equals(Buffer.from(text)) ? "utf-8" : withByteOrder(detected, bytes);
  const survives = (character: string): boolean =>
    iconv.decode(iconv.encode(character, encoding), encoding, { stripBOM: false }) === character;
  const lacking = [...new Set(added)].find((character) => !survives(character));
  if (lacking) {
    return refuse(
      `, which has no ${JSON.stringify(lacking)}. That encoding is a guess, and may be wrong`,
    );
  }

  const whole = Buffer.concat([bytes, iconv.encode(added, encoding)]);
  if ((await decodeText(whole)) === text + added) return whole;
  return refuse(`, but with this text added it would be read as ${await guessEncoding(whole)}`);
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
