// One request to a chat model.

import {
  AIMessage,
  type AIMessageChunk,
  type AIMessageFields,
  type BaseMessage,
} from "@langchain/core/messages";
import { DynamicStructuredTool } from "@langchain/core/tools";
import type { OfferedTool } from "@larkspur/host/catalog/catalog";
import { legalName } from "@larkspur/host/catalog/names";
import { startOfPartialSecret } from "@larkspur/host/secrets";
import { isObject, parseExact } from "@larkspur/platform/json";
import { memoize } from "@larkspur/platform/memoize";
import { CallJoiner } from "../call-joiner.ts";
import { cutShortBy } from "../cut-short.ts";
import { progressNotices } from "../events.ts";
import { callsOf, ownFieldsOf, type ToolCall, textOf, withFields } from "../messages.ts";
import { adapterFor } from "./adapter.ts";
import type { Context } from "./context.ts";
import { NO_SERVER } from "./find-tools.ts";
import { withImages } from "./images.ts";

export interface Reply {
  text: string;
  calls: ToolCall[];
  usage?: { inputTokens: number; outputTokens: number };
  /** What stopped the reply, if the model had not finished it. */
  cutShort?: string;
  /** The fields of the reply's message, including the provider's own, but without its calls. */
  fields: AIMessageFields;
}

export async function streamReply(
  messages: BaseMessage[],
  offered: OfferedTool[],
  { host, model, signal, tell, notify, unattended }: Context,
): Promise<Reply> {
  const tools = await Promise.all(
    offered.map((tool) =>
      host.named(tool.server) ? adapterFor(host)(tool) : definitionOnly(tool),
    ),
  );
  if (tools.length > 0 && !model.bindTools)
    notify("warning", "This model has no bindTools method, so it is not offered the tools.");
  const bound = (tools.length > 0 && model.bindTools?.(tools)) || model;
  // A program that reads the answer could not tell half of one from the whole one after it.
  const options = { signal, onProgress: progressNotices(tell), mayStartOver: !unattended };

  let text = "";
  let held = "";
  let whole: AIMessageChunk | undefined;
  let calls = new CallJoiner();
  const sent = model.profile?.imageInputs ? withImages(messages) : messages;
  for await (const chunk of await bound.stream(sent.map(sanitized), options)) {
    if (ownFieldsOf(chunk).startsOver) {
      [text, held, whole, calls] = ["", "", undefined, new CallJoiner()];
      notify("warning", "The reply above broke off and is not kept. It is asked for again.");
      continue;
    }
    const { refusal } = chunk.additional_kwargs;
    const piece = textOf(chunk) || (typeof refusal === "string" ? refusal : "");
    const unsaid = host.redact(held + piece);
    const end = startOfPartialSecret(unsaid, host.redact);
    if (end > 0) tell({ type: "text", text: unsaid.slice(0, end) });
    held = unsaid.slice(end);
    text += piece;
    calls.add(chunk);
    whole = whole?.concat(chunk) ?? chunk;
  }
  if (held) tell({ type: "text", text: held });

  const { id, content = "", additional_kwargs, response_metadata, usage_metadata } = whole ?? {};
  const usage = usage_metadata;
  return {
    text,
    calls: calls.all,
    usage: usage && { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
    cutShort: whole && cutShortBy(whole),
    fields: {
      id,
      additional_kwargs,
      response_metadata,
      usage_metadata,
      content: whole && textOf(whole) === text ? content : text,
    },
  };
}

/** A tool of no server, as a definition to bind to a model. The `tools` node answers its calls. */
const definitionOnly = memoize(
  ({ name, description, parameters, server, tool }: OfferedTool) =>
    new DynamicStructuredTool({
      name,
      description,
      schema: parameters,
      metadata:
        server === NO_SERVER
          ? { annotations: { readOnlyHint: true }, findsTools: true }
          : { annotations: tool.annotations },
      func: () => Promise.reject(new Error(`${name} runs only in the graph.`)),
    }),
);

/**
 * Makes a message safe to send. Providers refuse every request whose history has a malformed call,
 * so such a call is corrected. Most also refuse an image in a tool's result, so only the result's
 * text is sent.
 */
const sanitized = memoize((message: BaseMessage): BaseMessage => {
  const text = textOf(message).toWellFormed();
  const isText = message.type === "tool" || typeof message.content === "string";
  const content = isText ? text : message.content;
  const calls = callsOf(message).map((call) => ({
    ...call,
    args: parseExact(call.arguments.trim() || "{}"),
  }));
  const tool_calls = calls.map(({ id, name, args }) => ({
    id,
    name: legalName(name),
    args: isObject(args) ? args : {},
  }));
  // A provider's own fields hold another copy of each call, which it would be sent in place of ours.
  if (calls.some(({ name, args }) => name !== legalName(name) || !isObject(args)))
    return new AIMessage({ content: text, tool_calls });
  if (ownFieldsOf(message).writtenArguments) return withFields(message, { content, tool_calls });
  return content === message.content ? message : withFields(message, { content });
});
