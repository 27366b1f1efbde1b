import type { ChatEvent, Question, User } from "./events.ts";

export const MAX_LINE_CHARACTERS = 1_000_000;
export const LINE_TOO_LONG = "That line is longer than the limit of 1,000,000 characters.";

/**
 * Connects a chat to its user. What the chat tells or asks comes out as events, and answers are put
 * in.
 */
export class Channel implements User {
  readonly present: boolean;
  /** Set by the reader when the user has left. An unanswered question then stays in its thread. */
  hasLeft = false;

  readonly #events: ChatEvent[] = [];
  readonly #questions: { signal: AbortSignal; resolve: (answer?: string) => void }[] = [];
  #wake = (): void => {};

  constructor({ present }: { present: boolean }) {
    this.present = present;
  }

  readonly tell = (event: ChatEvent): void => {
    this.#events.push(event);
    this.#wake();
  };

  ask(question: Question, signal: AbortSignal): Promise<string | undefined> {
    if (signal.aborted) return Promise.resolve(undefined);
    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    const withdraw = (): void => resolve(undefined);
    signal.addEventListener("abort", withdraw);
    this.#questions.push({ signal, resolve });
    this.tell({ type: "question", ...question });
    return promise.finally(() => signal.removeEventListener("abort", withdraw));
  }

  /** Aborts if the oldest unanswered question no longer needs its answer. */
  get withdrawn(): AbortSignal | undefined {
    return this.#questions[0]?.signal;
  }

  /** Answers the oldest question, or with no text cancels it. Each question event needs one call. */
  answer(text?: string): void {
    const isTooLong = (text?.length ?? 0) > MAX_LINE_CHARACTERS;
    if (isTooLong) this.tell({ type: "error", text: LINE_TOO_LONG });
    this.#questions.shift()?.resolve(isTooLong ? undefined : text);
  }

  /** Yields the events until `work` has ended, and throws if `work` fails. */
  async *until(work: Promise<unknown>): AsyncGenerator<ChatEvent, void> {
    let hasEnded = false;
    const end = (): void => {
      hasEnded = true;
      this.#wake();
    };
    work.then(end, end);

    while (!hasEnded || this.#events.length > 0) {
      if (this.#events.length > 0) yield* this.#events.splice(0);
      else
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
    }
    await work;
  }

  /** Drops the events and questions that a reader left when it stopped early. */
  clear(): void {
    this.#events.length = 0;
    this.#questions.length = 0;
  }
}
