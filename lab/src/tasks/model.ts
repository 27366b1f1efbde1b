// The model that does the tasks. It is chosen and loaded once.
import { createInterface, type Interface } from "node:readline";
import { chooseModel, type Model, notifyOnStderr, type User } from "@larkspur/client/parts";
import type { Env } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import { interrupted } from "../closing.ts";

export interface ModelOptions {
  env: Env;
  model?: string;
  contextTokens?: number;
  /** Downloads without asking. */
  yes?: boolean;
}

export interface TaskModel extends Model {
  standIn: boolean;
  close: () => Promise<void>;
}

/** Throws where the chat would fall back to `manual`. */
export async function openModel(options: ModelOptions): Promise<TaskModel> {
  const { model: spec, env, yes, contextTokens } = options;
  const user = userOnStderr();
  const choose = (): Promise<Model> =>
    chooseModel(spec, env, user, { yes, contextTokens, signal: interrupted });
  let model = await choose().finally(user.pause);
  const isScript = model.label.startsWith("script:");

  return {
    ...model,
    contextTokens: contextTokens ?? model.contextTokens,
    standIn: model.standIn === true,
    reply: (request) =>
      model.reply(request).catch(async (error) => {
        // A script that runs out between two tasks starts again, so that one can serve both sides.
        if (!isScript || request.messages.length > 1) throw error;
        model = await choose();
        return model.reply(request);
      }),
    close: async () => user.pause(),
  };
}

/** Leaves stdout to the result, and Ctrl-C to the terminal. Stdin is read only for a question. */
function userOnStderr(): User & { pause: () => void } {
  let input: Interface | undefined;
  let lines: AsyncIterator<string> | undefined;
  return {
    present: process.stdin.isTTY === true,
    tell: (event) => {
      if (event.type === "notice" && event.progress === undefined)
        notifyOnStderr(event.level === "warning" ? "warning" : "info", event.text);
    },
    ask: async ({ kind, text }) => {
      console.error(printable(kind === "download" ? `${text} Download? [y/N]` : text));
      input ??= createInterface({ input: process.stdin, terminal: false });
      lines ??= input[Symbol.asyncIterator]();
      const line = await lines.next();
      return line.done ? undefined : line.value.trim();
    },
    pause: () => {
      input?.close();
      [input, lines] = [undefined, undefined];
    },
  };
}
