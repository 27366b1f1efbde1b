import { Writable } from "node:stream";

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

/** The output stream that `readline` writes to. */
export class Screen extends Writable {
  /**
   * Whether `readline`'s output is shown. It is off while an answer streams, since redrawing the
   * row would erase the answer.
   */
  echoes = false;

  readonly #tty = process.stderr.isTTY ? process.stderr : process.stdout;

  constructor() {
    super();
    this.#tty.on("resize", () => this.emit("resize"));
  }

  get isTerminal(): boolean {
    return isTerminal(this.#tty);
  }

  get columns(): number {
    return this.#tty.columns;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    if (this.echoes) this.#tty.write(chunk);
    done();
  }

  print(text: string): void {
    this.#tty.write(text);
  }

  /** Clears the prompt, which began this many rows up. */
  erase(rows: number): void {
    if (!this.isTerminal) return void this.print("\n");
    this.#tty.moveCursor(0, -rows);
    this.#tty.cursorTo(0);
    this.#tty.clearScreenDown();
  }

  /** With this on, the terminal marks pasted text, so that its line ends don't each send a message. */
  markPastes(on: boolean): void {
    if (this.isTerminal) this.print(on ? "\x1b[?2004h" : "\x1b[?2004l");
  }

  /**
   * Handles Ctrl-Z. It stops the whole job, including npm and the launcher, and returns when the
   * job is resumed.
   */
  suspend(): void {
    if (process.platform === "win32") return;
    this.markPastes(false);
    process.stdin.setRawMode(false);
    process.kill(0, "SIGTSTP");
    process.stdin.setRawMode(true);
    this.markPastes(true);
  }
}
