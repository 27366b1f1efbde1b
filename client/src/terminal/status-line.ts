// Progress on stderr: one line that is written over in a terminal, and a line now and then in a log.

import { printable } from "@larkspur/platform/printable";
import wrapAnsi from "wrap-ansi";
import { styled } from "./display.ts";
import { isTerminal } from "./screen.ts";

const MILLISECONDS = { betweenLogLines: 3000, betweenFrames: 200 };
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

export class StatusLine {
  readonly isLive = isTerminal(process.stderr);
  #isShown = false;
  #lastOutput = performance.now();
  #started: number | undefined;
  #timer: NodeJS.Timeout | undefined;

  show(text: string): void {
    if (this.isLive) {
      // A line that wrapped could not be erased.
      const options = { hard: true, wordWrap: false };
      const [fitting = ""] = wrapAnsi(
        printable(text).replace(/\s+/g, " "),
        (process.stderr.columns || 80) - 1,
        options,
      ).split("\n");
      process.stderr.write(`\r${styled("dim", fitting)}\x1b[K`);
      this.#isShown = true;
    } else if (performance.now() - this.#lastOutput >= MILLISECONDS.betweenLogLines) {
      console.error(printable(text));
      this.#lastOutput = performance.now();
    }
  }

  /** Shows some work with the time that it has taken. Work that ends at once is never shown. */
  run(text: string): void {
    if (!this.isLive) return;
    const started = this.#started ?? performance.now();
    this.#started = started;
    clearInterval(this.#timer);
    const draw = (): void => {
      const frame = Math.floor((performance.now() - started) / MILLISECONDS.betweenFrames);
      this.show(
        `${SPINNER[frame % SPINNER.length]} ${Math.floor((performance.now() - started) / 1000)} s ${text}`,
      );
    };
    if (this.#isShown) draw();
    this.#timer = setInterval(draw, MILLISECONDS.betweenFrames).unref();
  }

  /** Erases the line for other output, and returns how many seconds the work has taken. */
  clear(): number {
    clearInterval(this.#timer);
    if (this.#isShown) process.stderr.write("\r\x1b[K");
    this.#isShown = false;
    this.#lastOutput = performance.now();
    return this.#started === undefined ? 0 : (performance.now() - this.#started) / 1000;
  }

  reset(): void {
    this.clear();
    this.#started = undefined;
  }
}
