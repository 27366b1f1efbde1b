// `larkspur threads`.
import { rm } from "node:fs/promises";
import { jsonLine } from "@larkspur/host/json-lines";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { count } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { turnsOf } from "../messages.ts";
import { forkThread, readThread, requireThread } from "../threads/manage.ts";
import { describeThreads, resultsFolder, threadName } from "../threads/record.ts";
import { openStore, type ThreadStore } from "../threads/store.ts";
import { Thread } from "../threads/thread.ts";
import { describeThread, plainTurns, threadAsMarkdown } from "../transcript.ts";

export interface ThreadsOptions {
  action: "list" | "show" | "fork" | "export" | "delete";
  /** The thread's name and, for `fork`, the new thread's name. */
  names: string[];
  env: Env;
  store?: string;
  turn?: string;
  json?: boolean;
}

export async function runThreads(options: ThreadsOptions): Promise<void> {
  const store = await openStore(options.store, larkspurHome(options.env), { mustExist: true });
  try {
    const { text, data } = await act(store, options);
    process.stdout.write(options.json ? jsonLine(data) : `${printable(text)}\n`);
  } finally {
    await store.close();
  }
}

async function act(
  store: ThreadStore,
  { action, names, turn, env }: ThreadsOptions,
): Promise<{ text: string; data?: unknown }> {
  const [name = "", newName = ""] = names.map(threadName);

  if (action === "list") {
    const records = await store.list();
    return {
      text: describeThreads(records),
      data: records.map(({ chain: _chain, ...shown }) => shown),
    };
  }
  if (action === "delete") {
    await requireThread(store, name);
    const thread = await Thread.open(store, name);
    await thread.replace([]);
    await rm(resultsFolder(larkspurHome(env), name), { recursive: true, force: true });
    await thread.close();
    return { text: `Deleted ${name}.` };
  }

  const messages = await readThread(store, name);
  if (action === "show")
    return { text: describeThread(messages), data: { name, turns: plainTurns(messages) } };
  if (action === "export") return { text: threadAsMarkdown(name, plainTurns(messages)) };

  const fork = await forkThread(
    { store, home: larkspurHome(env) },
    { name, messages },
    newName,
    turn,
  );
  await fork.close();
  return { text: `${newName} holds ${count(turnsOf(fork.messages).length, "turn")} of ${name}.` };
}
