// Loads the model for `larkspur model`, `eval` and `compare --tasks`, and asks its questions in the terminal.
import { once } from "node:events";
import { createInterface, type Interface } from "node:readline";
import { Channel } from "@larkspur/client/channel";
import { chooseModel } from "@larkspur/client/models/choose";
import { TextDisplay } from "@larkspur/client/terminal/text-display";
import type { OpenModel } from "@larkspur/evals/model";
import type { Env } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { interrupted } from "./caller.ts";

export interface ModelOptions {
  env: Env;
  model?: string;
  contextTokens?: number;
  /** Downloads without asking. */
  yes?: boolean;
}

/** Throws where the chat would fall back to `manual`. Questions go to stderr, since stdout is for the result. */
export async function openModel(options: ModelOptions): Promise<OpenModel> {
  const { model: spec, env, yes, contextTokens } = options;
  const user = new Channel({ present: process.stdin.isTTY === true });
  const display = new TextDisplay();
  let input: Interface | undefined;
  let lines: AsyncIterator<string> | undefined;
  let nextLine: Promise<IteratorResult<string>> | undefined;

  const follow: OpenModel["follow"] = async (event, showsNotices) => {
    if (event.type === "notice" && showsNotices) display.show(event);
    if (event.type !== "question") return;
    const { withdrawn = interrupted } = user;
    if (withdrawn.aborted) return user.answer();
    const { kind, text } = event;
    console.error(printable(kind === "download" ? `${text} Download? [y/N]` : text));
    input ??= createInterface({ input: process.stdin, terminal: false });
    lines ??= input[Symbol.asyncIterator]();
    // If nobody waits for the answer any more, the line is kept for the next question.
    nextLine ??= lines.next();
    const line = await Promise.race([nextLine, once(withdrawn, "abort").then(() => undefined)]);
    if (line) nextLine = undefined;
    user.answer(line && !line.done ? line.value.trim() : undefined);
  };
  const close = async (): Promise<void> => {
    input?.close();
    [input, lines] = [undefined, undefined];
  };

  // `repeatScript` lets one script serve every server in a comparison.
  const settings = { yes, contextTokens, repeatScript: true, signal: interrupted };
  const choosing = chooseModel(spec, env, user, settings);
  try {
    for await (const event of user.until(choosing)) await follow(event, true);
  } finally {
    await close();
  }
  const chat = await choosing;
  const standIn = chat.standIn === true;
  return { chat, label: chat.label, standIn, contextTokens, user, follow, close };
}
