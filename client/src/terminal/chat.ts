// A whole chat, from starting the servers to closing them.
import type { CollisionPolicy } from "@larkspur/host/catalog/catalog";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { Host } from "@larkspur/host/host";
import { larkspurHome } from "@larkspur/platform/folders";
import { Channel } from "../channel.ts";
import type { ApprovalPolicy, GraphOptions } from "../graph/context.ts";
import type { Session } from "../session.ts";
import { threadName } from "../threads/record.ts";
import { openStore } from "../threads/store.ts";
import { Closers } from "./closers.ts";
import { Console } from "./console.ts";
import { Restarts } from "./restarts.ts";
import { closeOnSignals } from "./signals.ts";

/** How long a person's first line waits for servers that are still starting. */
const STARTUP_WAIT_MS = 2000;

export interface ChatOptions extends ConnectFlags {
  servers: ServerEntry[];
  model?: string;
  /** Download what a local model needs without asking. */
  yes?: boolean;
  contextTokens?: number;
  /** Text to add to the system message. */
  system?: string;
  thread?: string;
  continue?: boolean;
  store?: string;
  approve?: ApprovalPolicy;
  tools?: GraphOptions["tools"];
  collisions?: CollisionPolicy;
  json?: boolean;
  /** Restart a server when its source is saved. */
  watch?: boolean;
  /** Warnings to show before anything else. */
  warnings?: string[];
}

/** Chats on stdin and stdout, and returns the exit status: 1 if a line of piped input failed. */
export async function runChat(options: ChatOptions): Promise<number> {
  const opened = new Closers();
  try {
    const { session, terminal, ready, restarts } = await openChat(options, opened);
    const { user } = session.chat;
    terminal.completeWith = async (line) => {
      await ready;
      return (await import("../commands/complete.ts")).complete(line, session.chat);
    };

    let failed = false;
    for (;;) {
      user.hasLeft = terminal.hasLeft;
      await terminal.during((signal) => terminal.follow(session.resume(signal), user));
      const line = await (restarts?.until(terminal.nextLine()) ?? terminal.nextLine());
      if (line === undefined) return failed && !user.present ? 1 : 0;
      await ready;
      if (terminal.hasLeft) continue;
      const attachments = terminal.attachmentsOf(line);
      const send = (signal: AbortSignal): Promise<boolean> =>
        terminal.follow(session.send(line, signal, { attachments }), user);
      if (!(await terminal.during(send))) failed = true;
    }
  } finally {
    await opened.close();
  }
}

async function openChat(
  options: ChatOptions,
  opened: Closers,
): Promise<{ session: Session; terminal: Console; ready: Promise<void>; restarts?: Restarts }> {
  const {
    env,
    collisions = "prefix",
    approve,
    tools,
    contextTokens,
    system,
    json = false,
  } = options;
  const home = larkspurHome(env);
  const connecting = connectionOptions(options.servers, options);

  const terminal = new Console({ json, home, redact: connecting.redact });
  const user = new Channel(terminal);
  opened.add(() => terminal.close());
  const notify = (level: "info" | "warning", text: string): void =>
    terminal.tell({ type: "notice", level, text });
  for (const warning of options.warnings ?? []) notify("warning", warning);

  // The servers start first, so that they get ready while LangGraph loads.
  const host = new Host(options.servers, collisions, {
    ...connecting,
    notify,
    followChanges: true,
    // Piped lines were written before the question, so they must not be taken for its answer.
    elicit: user.present
      ? async (...question) => (await import("../elicit.ts")).elicit(user, ...question)
      : undefined,
  });
  opened.add(() => host.close());
  const restarts = options.watch ? await Restarts.open(host, notify) : undefined;
  if (restarts) opened.add(() => restarts.close());
  const ready = host.settled(user.present ? STARTUP_WAIT_MS : undefined);
  const leave = async (): Promise<void> => {
    user.hasLeft = true;
    await terminal.leave();
    await opened.close();
  };
  // In a terminal, Ctrl-C only cancels a turn.
  closeOnSignals(leave, user.present ? ["SIGTERM", "SIGHUP"] : undefined);

  const [{ Session }, { Thread }, { chooseModel }, { greeting }] = await Promise.all([
    import("../session.ts"),
    import("../threads/thread.ts"),
    import("../models/choose.ts"),
    import("./greeting.ts"),
  ]);
  const store = await openStore(options.store, home);
  opened.add(() => store.close());
  // The servers are checked before the model loads, so that a mistake in the command is found
  // before any download.
  await host.refuseBadUsage();
  const model = await terminal.during(async (signal) => {
    const choosing = chooseModel(options.model, env, user, { ...options, orManual: true, signal });
    await terminal.follow(user.until(choosing), user);
    return choosing;
  });

  const [latest] = options.continue ? await store.list() : [];
  if (options.continue && !latest)
    notify("info", "There is no thread to continue, so this is a new one.");
  const thread = await Thread.open(store, latest?.name ?? threadName(options.thread));
  const session = new Session({
    host,
    model,
    user,
    home,
    store,
    thread,
    approve,
    tools,
    contextTokens,
    system,
    onEvent: (event) => terminal.tell(event),
    openModel: (spec, signal) => chooseModel(spec, env, user, { ...options, signal }),
  });
  opened.add(() => session.chat.thread.close());
  notify("info", greeting(session.chat, env));
  return { session, terminal, ready, restarts };
}
