// The boundary between a thread and a LangChain chat model.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { legalName } from "../catalog/names.ts";
import { isObject, parseJson } from "../json.ts";
import type { Message, ToolCall } from "../threads/message.ts";
import { type ModelRequest, type Reply, systemText } from "./model.ts";

const CUT_SHORT: Record<string, string> = {
  length: "its limit on length",
  content_filter: "the service's content filter",
};

/** A local model is also given what services would refuse: a second system message, and annotations. */
export async function streamReply(
  model: BaseChatModel,
  request: ModelRequest,
  { isLocal = false } = {},
): Promise<Reply> {
  const tools = request.tools.map(({ name, description, parameters, tool }) => ({
    type: "function",
    function: { name, description, parameters },
    ...(isLocal && { metadata: { annotations: tool.annotations } }),
  }));
  const bound = (tools.length > 0 && model.bindTools?.(tools)) || model;
  const { instructions, note, signal, onProgress } = request;
  const system = isLocal && note ? [instructions, note] : [systemText(request)];
  const messages = [
    ...system.map((text) => new SystemMessage(text)),
    ...request.messages.map(toLangChain),
  ];
  const options = { signal, onProgress };

  // The pieces of a call are joined here, since LangChain would complete arguments that were cut
  // short, and a tool must never run on a guess.
  const reply: Reply = { text: "", calls: [] };
  const byIndex = new Map<number | undefined, ToolCall>();
  for await (const chunk of await bound.stream(messages, options)) {
    const {
      text: answer,
      usage_metadata: usage,
      additional_kwargs: { refusal },
    } = chunk;
    const text = answer || (typeof refusal === "string" ? refusal : "");
    if (text) request.onText(text);
    reply.text += text;
    if (usage) reply.usage = { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens };
    reply.cutShort ??= CUT_SHORT[String(chunk.response_metadata.finish_reason)];

    for (const { index, id, name, args } of chunk.tool_call_chunks ?? []) {
      let call = byIndex.get(index);
      // Some services give every call the same index.
      if (!call || (name && id && id !== call.id)) {
        call = { id: id ?? "", name: "", arguments: "" };
        byIndex.set(index, call);
        reply.calls.push(call);
      }
      call.name ||= name ?? "";
      call.arguments += args ?? "";
    }
  }
  return reply;
}

function toLangChain(message: Message): BaseMessage {
  const content = message.text.toWellFormed();
  switch (message.role) {
    case "user":
      return new HumanMessage({ content, additional_kwargs: { resource: message.resource } });
    case "tool":
      return new ToolMessage({
        content,
        tool_call_id: message.callId,
        status: message.isError ? "error" : "success",
      });
    case "assistant":
      return new AIMessage({ content, tool_calls: message.calls?.map(acceptableCall) });
  }
}

/** A model's own slip, sent back as it was, would make providers refuse every later request. */
function acceptableCall({ id, name, arguments: text }: ToolCall): {
  id: string;
  name: string;
  args: object;
} {
  const args = parseJson(text);
  return { id, name: legalName(name), args: isObject(args) ? args : {} };
}
