// Markdown as it arrives. Finished blocks are printed once, and the open one is drawn again as it grows.
import { Lexer, type Token } from "marked";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { renderBlocks } from "./markdown.ts";

/**
 * A block longer than this is printed as plain text, since it is parsed again for each piece that
 * arrives.
 */
const MAX_BLOCK_CHARACTERS = 20_000;
const FRAME_MILLISECONDS = 40;

export class MarkdownStream {
  readonly #output: NodeJS.WriteStream;
  #open = "";
  #hasPrinted = false;
  #isPlain = false;
  #drawn: string[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(output: NodeJS.WriteStream) {
    this.#output = output;
  }

  /** The text must have no control characters. */
  write(text: string): void {
    this.#open += text;
    this.#timer ??= setTimeout(() => this.#draw(false), FRAME_MILLISECONDS);
  }

  end(): void {
    if (this.#open || this.#isPlain) this.#draw(true);
    this.#hasPrinted = this.#isPlain = false;
  }

  #draw(isLast: boolean): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { columns, rows } = this.#output;
    const width = Math.max((columns || 80) - 1, 20);
    // If the window has been narrowed, the lines that were drawn take more rows than they did.
    const drawnRows = this.#drawn.reduce(
      (sum, line) => sum + (Math.ceil(stringWidth(line) / (columns || 80)) || 1),
      0,
    );
    const erase = drawnRows > 0 ? `\x1b[${drawnRows}F\x1b[J` : "";

    const blocks = this.#isPlain ? undefined : blocksOf(this.#open);
    if (!blocks) {
      this.#output.write(erase + this.#open + (isLast ? "\n" : ""));
      [this.#open, this.#drawn, this.#isPlain] = ["", [], true];
      return;
    }
    const lines = (some: Token[]): string[] => {
      const own = renderBlocks(some, width);
      return own.length > 0 && this.#hasPrinted ? ["", ...own] : own;
    };

    const open = isLast
      ? []
      : blocks.splice(
          Math.max(
            blocks.findLastIndex(({ type }) => type !== "space"),
            0,
          ),
        );
    const done = lines(blocks);
    this.#hasPrinted ||= done.length > 0;
    this.#open = isLast
      ? ""
      : this.#open.slice(blocks.reduce((sum, { raw }) => sum + raw.length, 0));
    // Only rows that are on the screen can be erased.
    const drawn = lines(open)
      .flatMap((line) =>
        wrapAnsi(line, width, { hard: true, wordWrap: false, trim: false }).split("\n"),
      )
      .slice(-Math.max((rows || 24) - 2, 1));
    this.#drawn = drawn;
    this.#output.write(erase + [...done, ...drawn].map((line) => `${line}\n`).join(""));
  }
}

/** Parses text into blocks. Returns `undefined` if a block is too long or is nested too deep. */
function blocksOf(text: string): Token[] | undefined {
  if (text.split("\n\n").some((part) => part.length > MAX_BLOCK_CHARACTERS)) return undefined;
  try {
    const blocks = Lexer.lex(text);
    return blocks.some(({ raw }) => raw.length > 10 * MAX_BLOCK_CHARACTERS) ? undefined : blocks;
  } catch {
    return undefined;
  }
}
