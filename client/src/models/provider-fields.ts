// Which replies are sent with their provider's own fields, such as signed thinking. A service may
// bind those to all that came before them, and refuse them once the date, the tools or the trimmed
// history has changed. The history is then sent without them. From then on each reply records what
// it followed, so that even another process sees a change without being refused first.
import { createHash } from "node:crypto";
import type { ToolDefinition } from "@langchain/core/language_models/base";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { memoize } from "@larkspur/platform/memoize";
import { callsOf, type OwnFields, ownFieldsOf, textOf, withFields } from "../messages.ts";

/** Makes the history of one request, and the fields that its reply is stored with. */
export class History {
  /** Whether the service took the same fields before, and nothing has changed since. */
  readonly isUnchanged: boolean;
  readonly #messages: BaseMessage[];
  readonly #tools: ToolDefinition[];
  readonly #service: string;
  /** The index of the first message that keeps its provider's fields. */
  #from: number;

  constructor(messages: BaseMessage[], tools: ToolDefinition[], service: string) {
    this.#messages = messages;
    this.#tools = tools;
    this.#service = service;
    const last = messages.findLastIndex((message) => this.#isOwn(message));
    const { followed } = last < 0 ? {} : ownFieldsOf(messages[last] as BaseMessage);
    this.isUnchanged = followed !== undefined && followed.digest === this.#digestOf(last);
    this.#from = this.isUnchanged || !followed ? (followed?.fieldsFrom ?? 0) : messages.length;
  }

  dropProviderFields(): void {
    this.#from = this.#messages.length;
  }

  get messages(): BaseMessage[] {
    return this.#messages.map((message, index) =>
      index >= this.#from && this.#isOwn(message) ? message : portable(message),
    );
  }

  get fieldsOfReply(): OwnFields {
    const service = this.#service;
    if (this.#from === 0) return { service };
    const digest = this.#digestOf(this.#messages.length);
    return { service, followed: { digest, fieldsFrom: this.#from } };
  }

  #isOwn(message: BaseMessage): boolean {
    return ownFieldsOf(message).service === this.#service;
  }

  #digestOf(end: number): string {
    const hash = createHash("sha256").update(JSON.stringify(this.#tools));
    for (const message of this.#messages.slice(0, end))
      hash.update(JSON.stringify([message.type, portable(message).content, callsOf(message)]));
    return hash.digest("base64url").slice(0, 16);
  }
}

export function hasProviderFields(message: BaseMessage): boolean {
  if (!AIMessage.isInstance(message)) return false;
  const { content, additional_kwargs, response_metadata } = message;
  return (
    (Array.isArray(content) && content.some(({ type }) => /thinking|reasoning/.test(type))) ||
    "providerFields" in additional_kwargs ||
    "output" in response_metadata
  );
}

/**
 * A message with only its text and calls. A service may refuse another service's fields, or a name
 * on a result.
 */
export const portable = memoize((message: BaseMessage): BaseMessage => {
  if (AIMessage.isInstance(message))
    return new AIMessage({ content: textOf(message), tool_calls: message.tool_calls });
  return message.name ? withFields(message, { name: undefined }) : message;
});
