// The chat's commands. All but `/prompt` and `/resource` run outside the graph.

import { UsageError } from "@larkspur/platform/errors";
import { columns } from "@larkspur/platform/format";
import type { Chat } from "./chat.ts";
import { showPrompts, showResources, showTools } from "./listings.ts";
import { call, restart, servers } from "./servers.ts";
import { fork, history, newThread, threads, undo } from "./threads.ts";

interface Command {
  usage?: string;
  help: string;
  /**
   * Runs the command, and returns the text to show. A command with no `run` is handled by the graph
   * or the terminal.
   */
  run?: (chat: Chat, rest: string, signal: AbortSignal) => string | Promise<string>;
}

export const COMMANDS: Record<string, Command> = {
  "/prompts": { help: "List the servers' prompts", run: showPrompts },
  "/prompt": { usage: '[SERVER] NAME "value"…', help: "Send a prompt; key=value works too" },
  "/resources": { help: "List the servers' resources", run: showResources },
  "/resource": { usage: "[SERVER] URI [task]", help: "Give a resource to the model" },
  "/tools": { help: "List the tools that the model is offered", run: showTools },
  "/call": {
    usage: "TOOL key=value…",
    help: "Call a tool yourself, outside the thread",
    run: call,
  },
  "/servers": {
    usage: "[on|off NAME]",
    help: "Show the servers and their cost, or switch one",
    run: servers,
  },
  "/restart": {
    usage: "[SERVER]",
    help: "Restart a server, or all, and list it again",
    run: restart,
  },
  "/model": { usage: "[SPEC]", help: "Show the model, or go on with another", run: model },
  "/threads": { usage: "[NAME]", help: "List the threads, or go to one", run: threads },
  "/new": { usage: "[NAME]", help: "Start a new thread", run: newThread },
  "/fork": {
    usage: "[NAME] [TURN]",
    help: "Go on in a copy of this thread, up to a turn",
    run: fork,
  },
  "/undo": { help: "Remove the last turn", run: undo },
  "/history": { help: "Show this thread", run: history },
  "/help": { help: "Show this list", run: help },
  "/exit": { help: "Leave; so does Ctrl-D. Ctrl-C cancels a turn" },
};

/**
 * The function that runs a line's command, or `undefined` if the line is for the graph. A path such
 * as `/etc/hosts` is not a command.
 */
export function commandFor(
  line: string,
): ((chat: Chat, signal: AbortSignal) => string | Promise<string>) | undefined {
  const [name] = /^\/[a-z]*(?=\s|$)/i.exec(line) ?? [];
  if (!name || name === "/prompt" || name === "/resource") return undefined;

  return (chat, signal) => {
    const { run, usage } = COMMANDS[name] ?? {};
    const rest = line.slice(name.length).trim();
    if (!run) throw new UsageError(`There is no command ${line.slice(0, 40)}. /help lists them.`);
    if (rest && !usage) throw new UsageError(`${name} takes no arguments.`);
    return run(chat, rest, signal);
  };
}

/** `/model`. If the new model can't be opened, the chat keeps the one that it has. */
async function model(chat: Chat, spec: string, signal: AbortSignal): Promise<string> {
  if (spec) {
    if (!chat.openModel) throw new UsageError("This chat's model can't be switched.");
    const before = chat.model;
    chat.model = await chat.openModel(spec, signal);
    await before.close?.();
  }
  return `Model: ${chat.model.label ?? chat.model.getName()}`;
}

function help(): string {
  const rows = Object.entries(COMMANDS).map(([name, { usage = "", help }]) => [
    `${name} ${usage}`,
    help,
  ]);
  return `${columns(rows)}\nAnything else goes to the model. @PATH attaches a file. Tab completes, and ↑ recalls earlier lines.\nFor another line in the same message, press Alt-Enter or end the line with \\.`;
}
