// A whole chat, from starting the servers to closing them.
import { larkspurHome } from "@larkspur/platform/folders";
import type { CollisionPolicy } from "../catalog/catalog.ts";
import type { ServerEntry } from "../config/entry.ts";
import { Servers } from "../connections/servers.ts";
import { type WireOptions, wiring } from "../connections/wiring.ts";
import type { ApprovalPolicy } from "../graph/state.ts";
import { chooseModel } from "../models/choose.ts";
import { Console } from "../terminal/console.ts";
import { closeOnSignals } from "../terminal/signals.ts";
import { threadName } from "../threads/record.ts";
import { openStore } from "../threads/store.ts";
import type { Chat } from "./chat.ts";
import { Closers } from "./closers.ts";
import { greeting } from "./greeting.ts";

/** How long, in milliseconds, a person's first line waits for servers that are still starting. */
const PATIENCE = 2000;

export interface ChatOptions extends WireOptions {
  servers: ServerEntry[];
  model?: string;
  /** Download what a local model needs without asking. */
  yes?: boolean;
  contextTokens?: number;
  thread?: string;
  continue?: boolean;
  store?: string;
  approve?: ApprovalPolicy;
  collisions?: CollisionPolicy;
  json?: boolean;
  /** Shown first. */
  warnings?: string[];
}

/** Chats on stdin and stdout, and returns the exit status: 1 if a line of piped input failed. */
export async function runChat(options: ChatOptions): Promise<number> {
  const opened = new Closers();
  try {
    const { chat, user, ready } = await openChat(options, opened);
    const { handleLine, resumeQuestion } = await import("./chat.ts");
    user.completeWith = async (line) => {
      await ready;
      return (await import("./complete.ts")).complete(line, chat);
    };
    user.tell({ type: "notice", level: "info", text: greeting(chat) });

    let failed = false;
    for (;;) {
      await user.during((signal) => resumeQuestion(chat, signal));
      const line = await user.nextLine();
      if (line === undefined) return failed && !user.present ? 1 : 0;
      await ready;
      if (!user.hasLeft && !(await user.during((signal) => handleLine(chat, line, signal))))
        failed = true;
    }
  } finally {
    await opened.close();
  }
}

async function openChat(
  options: ChatOptions,
  opened: Closers,
): Promise<{ chat: Chat; user: Console; ready: Promise<void> }> {
  const { env, collisions = "prefix", approve = "ask", json = false } = options;
  const home = larkspurHome(env);
  const wire = wiring(options.servers, options);

  const user = new Console({ json, home, redact: wire.redact });
  opened.add(() => user.close());
  const notify = (level: "info" | "warning", text: string): void =>
    user.tell({ type: "notice", level, text });
  for (const warning of options.warnings ?? []) notify("warning", warning);

  // The servers start first, so that they get ready while LangGraph loads.
  const servers = new Servers(options.servers, collisions, {
    ...wire,
    notify,
    followChanges: true,
    // Piped lines were written before the question, so a server is not told that it can ask.
    elicit: user.present
      ? async (...question) => (await import("./elicit.ts")).elicit(user, ...question)
      : undefined,
  });
  opened.add(() => servers.close());
  const ready = servers.settled(user.present ? PATIENCE : undefined);
  closeOnSignals(
    user.present ? ["SIGTERM", "SIGHUP"] : ["SIGTERM", "SIGHUP", "SIGINT"],
    async () => {
      await user.leave();
      await opened.close();
    },
  );

  const { Thread } = await import("../threads/thread.ts");
  const store = await openStore(options.store, home);
  opened.add(() => store.close());
  // Before the model, so that a slip in the command is not found only after a download.
  await servers.refuseBadUsage();
  const model = await user.during((signal) =>
    chooseModel(options.model, env, user, { ...options, orManual: true, signal }),
  );

  const [latest] = options.continue ? await store.list() : [];
  if (options.continue && !latest)
    notify("info", "There is no thread to continue, so this is a new one.");
  const thread = await Thread.open(store, latest?.name ?? threadName(options.thread));
  const contextTokens = options.contextTokens ?? model.contextTokens;
  const hasLeft = (): boolean => user.hasLeft;
  const chat: Chat = {
    ...wire,
    home,
    store,
    thread,
    servers,
    model,
    contextTokens,
    user,
    approval: approve,
    hasLeft,
  };
  opened.add(() => chat.thread.close());
  return { chat, user, ready };
}
