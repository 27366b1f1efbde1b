import { messageOf, UsageError } from "@larkspur/platform/errors";
import { decodeUnicode } from "@larkspur/platform/unicode";
import { MAX_LINE_CHARACTERS } from "../channel.ts";

/** Where the user's lines come from: a keyboard or a pipe. */
export interface Input {
  /** True once no more lines will come. */
  readonly ended: boolean;
  /** The next line, or nothing at the end of input or when the signal aborts. */
  read: (options: ReadOptions) => Promise<string | undefined>;
  /** The files that the user named with `@` in a line. Only typing can name one. */
  attachmentsOf?: (line: string) => string[];
  /** Writes output without spoiling a line that is half typed. */
  around: (write: () => void) => void;
  close: () => void;
}

export interface ReadOptions {
  prompt: string;
  /**
   * Whether the line answers a question. An answer must be typed after its question, and stays out
   * of the history.
   */
  isAnswer?: boolean;
  signal?: AbortSignal;
}

/** Lines from a file or another program, each taken when the one before it is done. */
export class Pipe implements Input {
  ended = false;
  readonly #lines = linesOf(process.stdin);

  async read(): Promise<string | undefined> {
    const next = await this.#lines.next().catch((error) => {
      if (!this.ended) throw new UsageError(`Can't read the piped input: ${messageOf(error)}.`);
    });
    if (next?.done) this.ended = true;
    return this.ended ? undefined : next?.value;
  }

  around(write: () => void): void {
    write();
  }

  close(): void {
    this.ended = true;
    process.stdin.destroy();
  }
}

/**
 * Yields a stream's lines. A line is yielded as soon as it passes the limit, so that it can be
 * refused, and its rest is dropped.
 */
async function* linesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<string, undefined> {
  let open: string | undefined = "";
  let afterReturn = false;

  for await (const text of decodeUnicode(stream)) {
    // A CRLF may be split between two chunks.
    const [first = "", ...others] = text
      .slice(afterReturn && text[0] === "\n" ? 1 : 0)
      .split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");

    if (open !== undefined) open += first;
    for (const next of others) {
      if (open !== undefined) yield open;
      open = next;
    }
    if (open && open.length > MAX_LINE_CHARACTERS) {
      yield open;
      open = undefined;
    }
  }
  if (open) yield open;
}
