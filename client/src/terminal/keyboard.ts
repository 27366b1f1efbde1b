import { createInterface, type Interface, type Key } from "node:readline";
import type { Redact } from "@larkspur/host/secrets";
import { printable } from "@larkspur/platform/printable";
import { addToHistory, HISTORY_SIZE, readHistory } from "./history.ts";
import type { Input, ReadOptions } from "./input.ts";
import { hasMention, mentionsIn } from "./mentions.ts";
import { PasteTracker } from "./paste.ts";
import { Screen } from "./screen.ts";

export interface KeyboardOptions {
  home: string;
  redact: Redact;
  complete: (line: string) => Promise<[string[], string]>;
  /** Called on Ctrl-C. Returns whether there was work to cancel. */
  onInterrupt: () => boolean;
}

/** A person's typing, with editing, history and completion. */
export class Keyboard implements Input {
  ended = false;

  readonly #screen = new Screen();
  readonly #readline: Interface;
  readonly #typedAhead: string[] = [];
  /** A half-typed line, set aside while a question is answered. */
  #draft = "";
  #reading: (ReadOptions & { resolve: (line?: string) => void }) | undefined;
  readonly #paste = new PasteTracker();
  /** The finished lines of a message that continues. */
  readonly #lines: string[] = [];
  /** The text that was after the cursor, set aside while lines are inserted before it. */
  #tail = "";
  #isContinued = false;
  readonly #attachments = new Map<string, string[]>();

  constructor({ home, redact, complete, onInterrupt }: KeyboardOptions) {
    this.#readline = createInterface({
      input: process.stdin,
      output: this.#screen,
      terminal: this.#screen.isTerminal,
      history: readHistory(home),
      historySize: HISTORY_SIZE,
      completer: (line: string, done: (error: null, result: [string[], string]) => void) => {
        if (this.#paste.isPasting) return done(null, [[`${line}\t`], line]);
        void complete(line).then((result) => done(null, result));
      },
    });

    this.#readline.on("line", (line) => this.#onLine(line));
    this.#readline.on("history", (history) => {
      // Once recalled, a pasted `@PATH` could not be told from a typed one.
      const hasPaste = this.#paste.mayInclude("@");
      const isPart =
        this.#lines.length > 0 || this.#paste.isPasting || this.#continues(history[0] ?? "");
      if (this.#reading?.isAnswer || hasPaste || isPart) history.shift();
      else if (history[0]) addToHistory(home, redact(history[0]));
    });
    this.#readline.on("SIGINT", () => this.#onCtrlC(onInterrupt));
    this.#readline.on("SIGTSTP", () => this.around(() => this.#screen.suspend()));
    this.#readline.on("close", () => this.#onClose());
    // This listener must run before `readline`'s, which sends the line when it sees a line break.
    process.stdin.prependListener("keypress", (text, key) => this.#onKey(text, key));
    this.#screen.markPastes(true);
  }

  async read(options: ReadOptions): Promise<string | undefined> {
    const { prompt, isAnswer, signal } = options;
    const ahead = isAnswer ? undefined : this.#typedAhead.shift();
    if (ahead !== undefined) this.#screen.print(`${prompt}${ahead}\n`);
    if (ahead !== undefined || this.ended || signal?.aborted) return ahead;

    this.#draft += this.#takeLine();
    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    const cancel = (): void => this.#abandonRead();
    signal?.addEventListener("abort", cancel);

    this.#reading = { ...options, resolve };
    this.#readline.setPrompt(prompt);
    this.#drawPrompt();
    if (!isAnswer) {
      this.#readline.write(this.#draft);
      this.#draft = "";
    }
    return promise.finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** The files that were named with `@` in a line that has been read. */
  attachmentsOf(line: string): string[] {
    return this.#attachments.get(line) ?? [];
  }

  around(write: () => void): void {
    if (!this.#reading) return void write();
    this.#screen.erase(this.#readline.getCursorPos().rows);
    write();
    this.#drawPrompt();
  }

  close(): void {
    this.#readline.close();
  }

  #drawPrompt(): void {
    // `readline` moves up to the prompt's first row before it redraws. Blank rows are printed
    // first, so that it erases no output.
    this.#screen.echoes = false;
    this.#readline.prompt(true);
    this.#screen.print("\n".repeat(this.#readline.getCursorPos().rows));
    this.#screen.echoes = true;
    this.#readline.prompt(true);
  }

  /** Empties the line being typed, and returns what it held. */
  #takeLine(): string {
    const { line } = this.#readline;
    if (line) for (const name of ["e", "u"]) this.#readline.write(null, { ctrl: true, name });
    return line;
  }

  #onKey(text: string | undefined, key: Key = {}): void {
    this.#paste.onKey(text, key);
    const isAltEnter = key.meta && key.name === "return" && !this.#paste.isPasting;
    if (key.name === "paste-start") this.#cutTail();
    else if (key.name === "paste-end") this.#restoreTail();
    else if (isAltEnter && !this.#reading?.isAnswer) {
      this.#isContinued = true;
      this.#cutTail();
      this.#readline.write(null, { name: "return" });
      this.#restoreTail();
    }
  }

  #cutTail(): void {
    this.#tail = this.#readline.line.slice(this.#readline.cursor);
    if (this.#tail) this.#readline.write(null, { ctrl: true, name: "k" });
  }

  #restoreTail(): void {
    this.#readline.write(this.#tail);
    for (const _ of this.#tail) this.#readline.write(null, { name: "left" });
    this.#tail = "";
  }

  #continues(line: string): boolean {
    const isTyped =
      !this.#paste.isPasting && !this.#paste.endsWith("\\") && !this.#reading?.isAnswer;
    return this.#isContinued || (isTyped && /(?<![\\:])\\$/.test(line));
  }

  #onLine(line: string): void {
    const continues = this.#continues(line);
    this.#lines.push(continues && !this.#isContinued ? line.slice(0, -1).trimEnd() : line);
    this.#isContinued = false;
    if (continues && this.#reading) {
      this.#readline.setPrompt("...> ");
      this.#readline.prompt();
    }
    if (continues || this.#paste.isPasting) return;

    const text = this.#lines.splice(0).join("\n");
    // A terminal that does not mark pasted text can't show that a path was typed.
    if (this.#screen.isTerminal && hasMention(text) && !this.#reading?.isAnswer) {
      const { paths, notes } = mentionsIn(text, (word) => this.#paste.mayInclude(word));
      this.#attachments.set(text.trim(), paths);
      for (const note of notes) this.#screen.print(`${printable(note)}\n`);
    }
    if (!this.#reading?.isAnswer) this.#paste.reset();
    if (this.#reading) this.#finishRead(text);
    else this.#typedAhead.push(text);
  }

  #onCtrlC(onInterrupt: () => boolean): void {
    const hadText = [this.#takeLine(), ...this.#lines.splice(0)].some(Boolean);
    this.#paste.reset();
    this.#typedAhead.length = 0;
    if (hadText && this.#reading) {
      this.#readline.setPrompt(this.#reading.prompt);
      this.#readline.prompt(true);
    }
    if (onInterrupt() || hadText) return;
    this.around(() => this.#screen.print("To leave, type /exit or press Ctrl-D.\n"));
  }

  #onClose(): void {
    this.ended = true;
    this.#screen.markPastes(false);
    this.#abandonRead();
  }

  #abandonRead(): void {
    if (!this.#reading) return;
    this.#screen.print("\n");
    this.#finishRead();
    if (!this.ended) this.#takeLine();
  }

  #finishRead(line?: string): void {
    this.#reading?.resolve(line);
    this.#reading = undefined;
    this.#screen.echoes = false;
  }
}
