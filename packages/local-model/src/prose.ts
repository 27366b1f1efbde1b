export const OPENING = "<tool_call>";

const TAGS = [OPENING, "<think>", "</think>"];
const TAG = new RegExp(`(${TAGS.join("|")})`);

/** Passes the answer on as it is written, but holds back what may turn out to be a tag. */
export class Prose {
  /** Set once the model opens a call: all that it wrote, up to the end of `OPENING`. */
  opened: string | undefined;
  readonly #onText: (text: string) => void;
  readonly #mayCall: boolean;
  #place: "start" | "thought" | "after thought" | "answer" = "start";
  #written = "";
  #shown = "";
  /** White space, which is shown only if more of the answer follows it. */
  #space = "";
  /** The end of the last piece, if a tag may begin with it. */
  #undecided = "";

  constructor(onText: (text: string) => void, mayCall: boolean) {
    this.#onText = onText;
    this.#mayCall = mayCall;
  }

  /** Returns whether a call has been opened. */
  readonly add = (piece: string): boolean => {
    const parts = (this.#undecided + piece).split(TAG);
    const tail = parts.pop() ?? "";
    const last = tail.lastIndexOf("<");
    const mayBeTag = last !== -1 && TAGS.some((tag) => tag.startsWith(tail.slice(last)));
    for (const part of [...parts, mayBeTag ? tail.slice(0, last) : tail]) this.#read(part);
    this.#undecided = mayBeTag ? tail.slice(last) : "";
    return this.opened !== undefined;
  };

  finish(): string {
    this.#read(this.#undecided);
    this.#undecided = "";
    return this.#shown;
  }

  /** A part is a whole tag, or text that holds none. */
  #read(part: string): void {
    if (this.opened !== undefined) return;
    this.#written += part;
    // A model may think aloud though it was told not to, or close the empty thought a second time.
    const mayThink = this.#place === "start" || this.#place === "thought";
    if (mayThink && part === "</think>") [this.#place, this.#space] = ["after thought", ""];
    else if (this.#place === "thought" || (mayThink && part === "<think>")) this.#place = "thought";
    else if (this.#mayCall && part === OPENING) this.opened = this.#written;
    else this.#show(this.#place === "after thought" ? part.trimStart() : part);
  }

  #show(part: string): void {
    const words = part.trimEnd();
    if (words) {
      this.#onText(this.#space + words);
      this.#shown += this.#space + words;
      [this.#place, this.#space] = ["answer", ""];
    }
    this.#space += part.slice(words.length);
  }
}
