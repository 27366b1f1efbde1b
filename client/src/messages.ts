// A thread holds LangChain's messages. This file makes and reads the few fields that we add to them.
import {
  AIMessage,
  type AIMessageFields,
  type BaseMessage,
  HumanMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { legalName } from "@larkspur/host/catalog/names";
import { isObject, type JsonObject, parseJson } from "@larkspur/platform/json";

export interface ToolCall {
  id: string;
  name: string;
  /** Exactly what the model wrote, which may not be JSON. */
  arguments: string;
}

/** The `artifact` of a tool message: what became of the call. It is not sent to the model. */
export interface CallRecord {
  /** Whether the server was sent the call. It is "unknown" if no answer came back. */
  ran: boolean | "unknown";
  server?: string;
  /** The server's own name for the tool. */
  tool?: string;
  /**
   * The arguments that were sent, as JSON text. Set only if they had to be converted to the
   * schema's types.
   */
  sentArguments?: string;
  structuredContent?: unknown;
  /** Which parts of the result were too large to keep. */
  omitted?: string[];
}

/** Where a resource was read, and a digest of its text then, by which a change is noticed. */
export interface Reading {
  server: string;
  uri: string;
  digest: string;
}

/** The fields that Larkspur adds to a message's `additional_kwargs`. */
export interface OwnFields {
  /** The command that opened this turn, or `false` for a user's message that opens none. */
  opensTurn?: string | false;
  /** The URI of the resource that the message holds. */
  resource?: string;
  reading?: Reading;
  /** The images that the user attached, in base64. */
  images?: { mimeType: string; data: string }[];
  /** The label of the script or person that wrote a reply in place of a model. */
  standIn?: string;
  /**
   * The arguments of each call as the model wrote them, by call id. Kept only where `args` does not
   * give the same text.
   */
  writtenArguments?: Record<string, string>;
  /**
   * Set on a message that only carries the images of the messages before it. Such a message is
   * never stored.
   */
  resultImages?: boolean;
  /**
   * The service and model that wrote a reply. Only they are sent the reply's provider-specific
   * fields again.
   */
  service?: string;
  /**
   * What a reply followed, once its service has refused such fields: a digest of the request, and
   * the index of the first message in it that kept them.
   */
  followed?: { digest: string; fieldsFrom: number };
  /** Set on an empty piece of a streamed reply, to say that the pieces before it no longer count. */
  startsOver?: boolean;
}

export function ownFieldsOf(message: BaseMessage): OwnFields {
  return message.additional_kwargs as OwnFields;
}

/** The same as `message.text`, which is too slow to ask of every message in a long thread. */
export function textOf(message: BaseMessage): string {
  return typeof message.content === "string" ? message.content : message.text;
}

export function callsOf(message: BaseMessage | undefined): ToolCall[] {
  if (message?.type !== "ai" || !AIMessage.isInstance(message)) return [];
  const written = new Map(Object.entries(ownFieldsOf(message).writtenArguments ?? {}));
  return (message.tool_calls ?? []).map(({ id = "", name, args }) => ({
    id,
    name,
    arguments: written.get(id) ?? JSON.stringify(args),
  }));
}

/**
 * Makes a reply's message. Even a broken call goes in `tool_calls`, since providers want a call for
 * each result.
 */
export function replyMessage(fields: AIMessageFields, calls: ToolCall[]): AIMessage {
  const parsed = calls.map(({ id, name, arguments: text }) => {
    const args = storable(parseJson(text));
    return { type: "tool_call" as const, id, name, args: isObject(args) ? args : {} };
  });
  const written = calls
    .filter((call, index) => call.arguments !== JSON.stringify(parsed[index]?.args))
    .map((call) => [call.id, call.arguments]);
  const ownFields = written.length > 0 && { writtenArguments: Object.fromEntries(written) };
  return new AIMessage({
    ...fields,
    tool_calls: parsed,
    additional_kwargs: { ...fields.additional_kwargs, ...ownFields },
  });
}

/**
 * Checkpointers revive an object with an `lc` key as a class, and round a long integer, so such
 * data is kept as JSON text.
 */
export function storable(value: unknown): unknown {
  const text = JSON.stringify(value) ?? "";
  const wouldRound = /\d{16}/.test(text) && JSON.stringify(JSON.parse(text)) !== text;
  return wouldRound || /"lc":[12]\b/.test(text) ? text : value;
}

export function toolMessage(
  call: Pick<ToolCall, "id" | "name">,
  result: { text: string; isError: boolean; images?: JsonObject[] },
  record: CallRecord,
): ToolMessage {
  const { text, isError, images = [] } = result;
  const blocks = images.map((image) => ({ ...image, type: "image" }));
  return new ToolMessage({
    tool_call_id: call.id,
    name: legalName(call.name),
    status: isError ? "error" : "success",
    content: blocks.length > 0 ? [{ type: "text", text }, ...blocks] : text,
    artifact: record,
  });
}

export function resourceMessage(
  uri: string,
  content: string,
  task: string,
  reading?: Reading,
): HumanMessage {
  const ending = task
    ? `TASK: ${task}`
    : "Acknowledge this content briefly, and keep it in mind for the rest of the conversation.";
  return new HumanMessage({
    content: contextBlock(uri, content) + ending,
    additional_kwargs: {
      resource: uri,
      opensTurn: `/resource ${uri} ${task}`.trimEnd(),
      ...(reading && { reading }),
    },
  });
}

/** A copy of a message, with some fields replaced. */
export function withFields<Kind extends BaseMessage>(message: Kind, fields: object): Kind {
  return Reflect.construct(message.constructor, [{ ...fieldsOf(message), ...fields }]);
}

export function fieldsOf(message: BaseMessage): JsonObject {
  return Object.fromEntries(Object.entries(message).filter(([key]) => !key.startsWith("lc_")));
}

export function opensTurn(message: BaseMessage): string | boolean {
  return ownFieldsOf(message).opensTurn ?? message.type === "human";
}

/** The index of each turn's first message. */
export function turnStarts(messages: BaseMessage[]): number[] {
  const starts: number[] = [];
  messages.forEach((message, index) => {
    if (index === 0 || opensTurn(message)) starts.push(index);
  });
  return starts;
}

export function turnsOf(messages: BaseMessage[]): BaseMessage[][] {
  return turnStarts(messages).map((start, turn, starts) => messages.slice(start, starts[turn + 1]));
}

/** How many messages at the start of two lists are the very same objects. */
export function commonPrefixLength(first: BaseMessage[], second: BaseMessage[]): number {
  const differs = first.findIndex((message, index) => message !== second[index]);
  return differs < 0 ? first.length : differs;
}

/** The start of what the user typed to open some messages, on one line. */
export function openingOf([first]: BaseMessage[]): string {
  return (first ? ownFieldsOf(first).opensTurn || textOf(first) : "")
    .slice(0, 60)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .toWellFormed();
}

/** The form in which a resource or an attached file comes before the task in a message. */
export function contextBlock(source: string, text: string): string {
  return `CONTEXT from ${source}:\n${text.trimEnd()}\n\n`;
}
