import { setTimeout as sleep } from "node:timers/promises";
import { jsonLine } from "@larkspur/host/json-lines";
import type { Redact } from "@larkspur/host/secrets";
import { type Channel, MAX_LINE_CHARACTERS } from "../channel.ts";
import { approvalIn, type ChatEvent, type Question } from "../events.ts";
import { styled } from "./display.ts";
import type { Input, ReadOptions } from "./input.ts";
import { Pipe } from "./input.ts";
import { Keyboard, type KeyboardOptions } from "./keyboard.ts";
import { type Display, TextDisplay } from "./text-display.ts";

const PROMPTS = {
  task: "task> ",
  model: "model> ",
  elicitation: "answer> ",
  download: "Download? [y/N] ",
  approval: "[y] once  [a] always in this thread  [n] no > ",
};

/** The user of this process: its stdin, stdout and stderr. */
export class Console {
  readonly present = process.stdin.isTTY === true;
  hasLeft = false;
  completeWith: KeyboardOptions["complete"] = async (line) => [[], line];

  readonly #input: Input;
  readonly #redact: Redact;
  readonly #display: Display;
  #work: { cancel: AbortController; done: Promise<unknown> } | undefined;

  constructor({
    json,
    home,
    redact,
  }: { json: boolean } & Pick<KeyboardOptions, "home" | "redact">) {
    this.#redact = redact;
    this.#display = json
      ? { show: (event) => process.stdout.write(jsonLine(event)) }
      : new TextDisplay();
    const onInterrupt = (): boolean => this.#cancelWork();
    this.#input = this.present
      ? new Keyboard({ home, redact, onInterrupt, complete: (line) => this.completeWith(line) })
      : new Pipe();
    if (this.present) process.on("SIGINT", onInterrupt);
  }

  tell(event: ChatEvent): void {
    const safe = "text" in event ? { ...event, text: this.#redact(event.text) } : event;
    this.#input.around(() => this.#display.show(safe));
  }

  /**
   * Shows events, and reads the answers to their questions. Returns `false` if any event was an
   * error.
   */
  async follow(events: AsyncIterable<ChatEvent>, channel: Channel): Promise<boolean> {
    let ok = true;
    for await (const event of events) {
      this.tell(event);
      if (event.type === "error") ok = false;
      if (event.type !== "question") continue;
      const answer = await this.#readAnswer(event, channel.withdrawn);
      channel.hasLeft = this.hasLeft;
      channel.answer(answer);
      this.#display.answered?.();
    }
    this.#display.end?.();
    return ok;
  }

  async #readAnswer(question: Question, signal?: AbortSignal): Promise<string | undefined> {
    const prompt = styled("bold", PROMPTS[question.kind]);
    for (;;) {
      const line = await this.#read({
        prompt,
        signal,
        isAnswer: ["approval", "elicitation", "download"].includes(question.kind),
      });
      if (line === undefined || question.kind !== "approval") return line;
      const answer = approvalIn(line);
      if (answer) return answer;
    }
  }

  /** The next line that is not blank, or nothing once the user has left. */
  async nextLine(): Promise<string | undefined> {
    for (;;) {
      const line = await this.#read({ prompt: styled("bold", "you> ") });
      if (line !== "") return line;
    }
  }

  attachmentsOf(line: string): string[] {
    return this.#input.attachmentsOf?.(line) ?? [];
  }

  /** Runs work that Ctrl-C cancels. */
  during<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const cancel = new AbortController();
    const done = work(cancel.signal).finally(() => {
      this.#work = undefined;
    });
    this.#work = { cancel, done };
    return done;
  }

  /** Ends the input, and gives cancelled work a moment to record its outcome in the thread. */
  async leave(): Promise<void> {
    this.hasLeft = true;
    this.#cancelWork();
    this.close();
    await Promise.race([this.#work?.done, sleep(2000, undefined, { ref: false })]);
  }

  close(): void {
    this.#input.close();
  }

  #cancelWork(): boolean {
    this.#work?.cancel.abort();
    return this.#work !== undefined;
  }

  async #read(options: ReadOptions): Promise<string | undefined> {
    const read = this.hasLeft ? undefined : await this.#input.read(options);
    // A line over the limit may be only the start of a line. Trimming could bring it under the
    // limit, and it would pass for the whole.
    if (read && read.length > MAX_LINE_CHARACTERS) return read;
    const line = read?.trim();
    if (line === undefined ? this.#input.ended : /^\/?(exit|quit)$/i.test(line))
      this.hasLeft = true;
    return this.hasLeft ? undefined : line;
  }
}
