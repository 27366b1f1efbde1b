// Tells pasted text from typed text. Only a typed `@PATH` attaches a file, so that text from
// elsewhere can't send one of the user's files to a model.
import type { Key } from "node:readline";

/** What has been pasted into the message that is being written, by the terminal's bracketed paste. */
export class PasteTracker {
  /** Whether the keys that arrive now are part of a paste. */
  isPasting = false;

  #pasted = "";
  /**
   * Set when any word may have been pasted: control keys in a paste can edit the line, and Ctrl-Y
   * can bring back an earlier paste.
   */
  #isUnknown = false;
  /**
   * Whether an `@` was ever pasted. It is never reset, since Ctrl-Y can bring back text from an
   * earlier message.
   */
  #hasEverPastedAt = false;

  onKey(text: string | undefined, key: Key): void {
    if (key.name === "paste-start") {
      this.isPasting = true;
      this.#pasted += "\n";
    } else if (key.name === "paste-end") {
      this.isPasting = false;
    } else if (this.isPasting) {
      this.#pasted += text ?? "";
      this.#hasEverPastedAt ||= text === "@";
      this.#isUnknown ||= text === undefined || /(?![\t\r\n])\p{Cc}/u.test(text);
    } else if ((key.ctrl && key.name === "y") || text === "\x1f") {
      this.#isUnknown ||= this.#hasEverPastedAt;
    }
  }

  mayInclude(text: string): boolean {
    return this.#isUnknown || this.#pasted.includes(text);
  }

  endsWith(text: string): boolean {
    return this.#pasted.endsWith(text);
  }

  /** Begins a new message. */
  reset(): void {
    this.#pasted = "";
    this.#isUnknown = false;
  }
}
