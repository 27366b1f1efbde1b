import { Writable } from "node:stream";

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

/** The terminal, as `readline` is given it. */
export class Screen extends Writable {
  /** Off while an answer streams: `readline` redraws its whole row, which would erase the answer. */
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

  /** Ctrl-Z. It stops the whole job, npm and the launcher too, and returns once that goes on. */
  suspend(): void {
    if (process.platform === "win32") return;
    this.markPastes(false);
    process.stdin.setRawMode(false);
    process.kill(0, "SIGTSTP");
    process.stdin.setRawMode(true);
    this.markPastes(true);
  }
}
