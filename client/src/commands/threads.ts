// `/threads`, `/new`, `/fork`, `/undo` and `/history`.
import { ToolMessage } from "@langchain/core/messages";
import { splitWords, takeWord } from "@larkspur/host/words";
import { UsageError } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import { openingOf, turnsOf } from "../messages.ts";
import { createThread, forkThread, requireThread } from "../threads/manage.ts";
import { describeThreads, threadName } from "../threads/record.ts";
import { Thread } from "../threads/thread.ts";
import { describeThread } from "../transcript.ts";
import type { Chat } from "./chat.ts";

export async function threads(chat: Chat, rest: string): Promise<string> {
  if (!rest) return `${describeThreads(await chat.store.list())}\nYou are in ${chat.thread.name}.`;
  const name = nameIn(rest, chat);
  await requireThread(chat.store, name);
  return moveTo(chat, await Thread.open(chat.store, name));
}

export async function newThread(chat: Chat, rest: string): Promise<string> {
  return moveTo(chat, await createThread(chat.store, nameIn(rest, chat)));
}

export async function fork(chat: Chat, rest: string): Promise<string> {
  const words = splitWords(rest).filter(({ text }) => text !== "--turn");
  const last = words.at(-1);
  const turn = last && !last.quoted && /^\d+$/.test(last.text) ? words.pop()?.text : undefined;
  const name = nameIn(words.map(({ text }) => text).join(" "), chat);
  return moveTo(chat, await forkThread(chat, chat.thread, name, turn));
}

export async function undo({ thread }: Chat): Promise<string> {
  const turns = turnsOf(thread.messages);
  const last = turns.pop();
  if (!last) throw new UsageError("There is no turn to undo.");
  await thread.replace(turns.flat());

  const hadCalls = last.some(
    (message) => ToolMessage.isInstance(message) && message.status !== "error",
  );
  return `Removed turn ${turns.length + 1}: ${openingOf(last)}${hadCalls ? "\nWhat its tool calls did is not undone." : ""}`;
}

export function history({ thread }: Chat): string {
  return describeThread(thread.messages);
}

function nameIn(typed: string, { thread }: Chat): string {
  const [word, more] = takeWord(typed);
  const name = threadName(more ? typed : word?.text);
  if (name === thread.name) throw new UsageError(`You are in ${name} now.`);
  return name;
}

async function moveTo(chat: Chat, thread: Thread): Promise<string> {
  await chat.thread.close();
  chat.thread = thread;
  return `Now in the thread ${thread.name}, which has ${count(turnsOf(thread.messages).length, "turn")}.`;
}
