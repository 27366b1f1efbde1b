// How a store writes the graph's state, and the migration of what format 1 wrote.
import {
  type BaseMessage,
  coerceMessageLikeToMessage,
  isBaseMessage,
} from "@langchain/core/messages";
import { type BaseCheckpointSaver, MemorySaver } from "@langchain/langgraph";
import { isObject } from "@larkspur/platform/json";
import { mapSnapshot } from "../graph/langgraph-internals.ts";
import { fieldsOf } from "../messages.ts";
import { fromPlain, type PlainMessage } from "../plain-message.ts";

const usual = new MemorySaver().serde;

/**
 * Stores a value as one line of LangGraph's own JSON. Any messages in it follow on a second line,
 * as their non-empty fields. In LangGraph's form, messages would take twice the space and many
 * times as long to read.
 */
export const serializer: BaseCheckpointSaver["serde"] = {
  async dumpsTyped(value) {
    let secondLine = "";
    const rest = mapMessages(value, (list) => {
      if (list.length === 0 || !list.every(isBaseMessage)) return list;
      secondLine = `\n${JSON.stringify(list.map(storedFields))}`;
      return [];
    });
    const [type, bytes] = await usual.dumpsTyped(rest);
    return [type, Buffer.concat([bytes, Buffer.from(secondLine)])];
  },

  async loadsTyped(type, data) {
    const [first = "", second] = Buffer.from(data).toString().split("\n");
    return mapMessages(await usual.loadsTyped(type, first), (list) =>
      second ? JSON.parse(second).map(coerceMessageLikeToMessage) : fromFormat1(list),
    );
  },
};

/** A message as a row of the archive holds it. */
export function messageToJson(message: BaseMessage): string {
  return JSON.stringify(storedFields(message));
}

export function messageFromJson(json: string): BaseMessage {
  return coerceMessageLikeToMessage(JSON.parse(json));
}

/** Messages are stored as a step's write, as a snapshot, or as a snapshot inside a checkpoint. */
function mapMessages(value: unknown, map: (list: unknown[]) => unknown[]): unknown {
  if (Array.isArray(value)) return map(value);
  if (!isObject(value)) return value;
  const { channel_values: channels } = value;
  if (isObject(channels) && channels.messages) {
    const messages = mapMessages(channels.messages, map);
    return { ...value, channel_values: { ...channels, messages } };
  }
  return mapSnapshot(value, (content) => mapMessages(content, map));
}

function storedFields(message: BaseMessage): object {
  const isEmpty = (value: unknown): boolean =>
    typeof value === "object" && Object.keys(value ?? {}).length === 0;
  const fields = Object.entries(fieldsOf(message));
  return Object.fromEntries(fields.filter(([key, value]) => key === "content" || !isEmpty(value)));
}

/**
 * Format 1 differs only in its messages, which were `PlainMessage`s. They are converted as they are
 * read, and the thread's next compaction stores the converted ones. So the migration can't be left
 * half done.
 */
function fromFormat1(list: unknown[]): unknown[] {
  const isPlain = (value: unknown): value is PlainMessage =>
    isObject(value) && typeof value.role === "string" && typeof value.text === "string";
  return list.every(isPlain) ? list.map(fromPlain) : list;
}
