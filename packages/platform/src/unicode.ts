// JSON, `.env` and piped input are UTF-8, or UTF-16 where a byte order mark says so. They hold
// paths and tokens, in which a wrongly guessed character would go unnoticed.
import { isBinary } from "./text.ts";

const NOT_UNICODE = "it is not valid UTF-8, or UTF-16 with a byte order mark. Save it as UTF-8";

/** The text, piece by piece as it arrives and with no byte order mark. Other bytes are an error. */
export async function* decodeUnicode(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let start = Buffer.alloc(0);

  for await (const chunk of chunks) {
    if (decoder) {
      yield strictly(decoder, chunk);
      continue;
    }
    start = Buffer.concat([start, chunk]);
    // A pipe may deliver the mark's two bytes apart.
    if (["", "ff", "fe"].includes(start.toString("hex", 0, 2))) continue;
    decoder = decoderAfter(start.toString("hex", 0, 2));
    const text = strictly(decoder, start);
    // UTF-16 with no mark is often valid UTF-8, with a NUL beside each letter.
    if (isBinary(text)) throw new Error(NOT_UNICODE);
    yield text.replace(/^\uFEFF+/, "");
  }
  if (decoder) yield strictly(decoder);
  else if (start.length > 0) throw new Error(NOT_UNICODE);
}

function decoderAfter(mark: string): InstanceType<typeof TextDecoder> {
  return new TextDecoder({ fffe: "utf-16le", feff: "utf-16be" }[mark] ?? "utf-8", { fatal: true });
}

/** With no chunk, it checks that the input did not end inside a character. */
function strictly(decoder: InstanceType<typeof TextDecoder>, chunk?: Buffer): string {
  try {
    return decoder.decode(chunk, { stream: chunk !== undefined });
  } catch (cause) {
    throw new Error(NOT_UNICODE, { cause });
  }
}
