// A thread's messages as the page shows them: plain, and with the images of tools' results.
import type { BaseMessage } from "@langchain/core/messages";
import { turnsOf } from "@larkspur/client/messages";
import { type PlainMessage, toPlain } from "@larkspur/client/plain-message";
import type { JsonObject } from "@larkspur/platform/json";

export type Images = JsonObject[];

export type ShownMessage = PlainMessage & { images: Images };

export function shownMessage(message: BaseMessage): ShownMessage {
  const blocks = message.type === "tool" && Array.isArray(message.content) ? message.content : [];
  return { ...toPlain(message), images: blocks.filter(({ type }) => type === "image") };
}

export function shownTurns(messages: BaseMessage[]): ShownMessage[][] {
  return turnsOf(messages).map((turn) => turn.map(shownMessage));
}
