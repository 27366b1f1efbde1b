import type { Bench, Check, Transcript } from "../../src/api.ts";

const FORGET = "(the checker empties every MemorySaver)";

/**
 * A client that uses `createChat` as the starter's does, and deletes every saved thread at the line
 * FORGET.
 */
const FORGETFUL_CLIENT = `
import { createInterface } from "node:readline";
import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import * as z from "zod";
import { createChat } from "./chat.ts";

const saved = [];
const { put } = MemorySaver.prototype;
MemorySaver.prototype.put = function (config, ...rest) {
  saved.push([this, config.configurable.thread_id]);
  return put.call(this, config, ...rest);
};

const model = new ChatOpenAI({ model: "checker", apiKey: "none", maxRetries: 0 });
const chat = createChat(model, [tool(() => "", { name: "track_order", schema: z.object({}) })]);
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "${FORGET}") for (const [saver, thread] of saved) await saver.deleteThread(thread);
  else await chat.say(line).catch((error) => console.error(error.message));
}
`;

export default function checks({ chat, sharedChat, random, expect }: Bench): Check[] {
  const { word } = random;
  const id = `${random.integer(20_000, 99_999)}`;
  const [status, answer, again, anew] = [word(), word(), word(), word()];
  const [first, second, third] = [`Where is order ${id}?`, word(), word()];
  const [fourth, fifth, sixth] = [word(), word(), word()];

  const transcript = sharedChat({
    env: { ORDERS: JSON.stringify({ [id]: status }) },
    lines: [first, second, third, "/new", fourth, fifth, "/new", sixth],
    replies: [
      { tool: "track_order", arguments: { id } },
      ...[answer, again, word(), anew].map((text) => ({ text })),
    ],
  });

  /**
   * Expects a request to hold these texts in order. Messages with no text, such as tool calls, are
   * skipped.
   */
  function expectRequest({ requests }: Transcript, number: number, wanted: string[]): void {
    const texts = requests[number - 1]?.map(({ text }) => text).filter(Boolean) ?? [];
    expect(
      texts.length === wanted.length && wanted.every((text, i) => texts[i]?.includes(text)),
      `request ${number} to hold these messages and no others: ${JSON.stringify(wanted)}`,
    );
  }

  return [
    {
      name: "A later turn has the earlier lines, replies and tool results",
      hint: "Compile the graph with a checkpointer, give each turn the same thread_id, and pass only the new message.",
      async run() {
        expectRequest(await transcript(), 3, [first, status, answer, second]);
        expectRequest(await transcript(), 4, [first, status, answer, second, again, third]);
      },
    },
    {
      name: "/new starts an empty thread, each time",
      hint: "A thread_id that has never been used is an empty thread. Keep it until the next /new.",
      async run() {
        expectRequest(await transcript(), 5, [fourth]);
        expectRequest(await transcript(), 6, [fourth, anew, fifth]);
        expectRequest(await transcript(), 7, [sixth]);
      },
    },
    {
      name: "The thread is in the checkpointer, and nowhere else",
      hint: "Keep no messages of your own. Give invoke only the new one, and the MemorySaver supplies the rest.",
      async run() {
        const forgetful = await chat({
          files: { "client.ts": FORGETFUL_CLIENT },
          lines: [second, third, FORGET, fourth],
          replies: [{ text: answer }],
        });
        expectRequest(forgetful, 2, [second, answer, third]);
        expectRequest(forgetful, 3, [fourth]);
      },
    },
  ];
}
