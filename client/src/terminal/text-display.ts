// Shows events to a person. Answers and results go to stdout, and all else to stderr.
import { printable } from "@larkspur/platform/printable";
import type { ChatEvent } from "../events.ts";
import { describeArguments } from "./arguments.ts";
import { describe, styled } from "./display.ts";
import { MarkdownStream } from "./markdown-stream.ts";
import { isTerminal } from "./screen.ts";
import { StatusLine } from "./status-line.ts";

export interface Display {
  show: (event: ChatEvent) => unknown;
  /** Called once the user has answered a question, so that the call's spinner can start again. */
  answered?: () => void;
  /** Called when the work that the events came from is over. */
  end?: () => void;
}

export class TextDisplay implements Display {
  readonly #status = new StatusLine();
  readonly #markdown = isTerminal(process.stdout) ? new MarkdownStream(process.stdout) : undefined;
  /** The calls that have no result yet, in order, each with the last progress that it reported. */
  #calls: { id: string; name: string; progress?: string }[] = [];
  #isMidLine = false;

  show(event: ChatEvent): void {
    if (event.type !== "text") this.#endText();
    if (event.type === "text") this.#write(event.text);
    else if (event.type === "notice" && event.progress !== undefined) this.#status.show(event.text);
    else if (event.type === "notice" && event.tool && this.#status.isLive)
      this.#showProgress(event);
    else this.#print(event);
  }

  /** Calls that run together share the status line, and each keeps its place on it. */
  #showProgress({ id, text }: { id?: string; text: string }): void {
    const call = this.#calls.find((each) => each.id === id);
    if (call) call.progress = text;
    this.#status.run(this.#progress() || text);
  }

  #progress(): string {
    return this.#calls.flatMap(({ progress }) => progress ?? []).join(" | ");
  }

  #print(event: Exclude<ChatEvent, { type: "text" }>): void {
    const seconds = this.#status.clear();
    if (event.type === "notice" && event.level === "result")
      console.log(printable(event.text).replace(/\n$/, ""));
    else if (event.type !== "turn_end" || event.usage.inputTokens > 0) {
      const time =
        event.type === "tool_result" && seconds >= 1
          ? styled("dim", ` (${seconds.toFixed(1)} s)`)
          : "";
      console.error(describe(event) + time);
    }
    if (event.type === "question" && event.kind === "approval")
      console.error(describeArguments(event.arguments));

    if (event.type === "tool_call") this.#calls.push({ id: event.id, name: event.name });
    if (event.type === "tool_result") this.#calls = this.#calls.filter(({ id }) => id !== event.id);
    // The timer starts again, so that a call's time leaves out the wait for approval.
    if (event.type === "tool_result" || event.type === "question") this.#status.reset();
    if (event.type === "turn_end") this.end();
    if (event.type !== "question") this.answered();
  }

  answered(): void {
    const [call] = this.#calls;
    if (call) this.#status.run(this.#progress() || call.name);
  }

  end(): void {
    this.#endText();
    this.#calls = [];
    this.#status.reset();
  }

  #write(piece: string): void {
    this.#status.clear();
    // Each CR is dropped, since one at the end of a piece would be shown as an escape code.
    const text = printable(piece.replaceAll("\r", ""));
    (this.#markdown ?? process.stdout).write(text);
    this.#isMidLine = !this.#markdown && !piece.endsWith("\n");
  }

  #endText(): void {
    this.#markdown?.end();
    if (this.#isMidLine) process.stdout.write("\n");
    this.#isMidLine = false;
  }
}
