// Reads a Chat Completions request. It refuses the mistakes that OpenAI refuses, so that code which
// works here goes on working with a key.
import type { ToolDefinition } from "@langchain/core/language_models/base";
import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { acceptableSchema } from "@larkspur/host/catalog/schema";
import { messageOf } from "@larkspur/platform/errors";
import * as z from "zod";
import { replyMessage } from "../messages.ts";
import { ApiError } from "./error.ts";

const name = z.string().regex(/^[\w-]{1,64}$/, "use 1 to 64 letters, digits, _ and -");

const textParts = z.array(z.object({ type: z.literal("text"), text: z.string() }));
const content = z.union(
  [z.string(), textParts.transform((parts) => parts.map(({ text }) => text).join("\n"))],
  "give text, or an array of text parts; this model takes no images or files",
);

const call = z.object({ id: z.string(), function: z.object({ name, arguments: z.string() }) });

const message = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "developer", "user"]), content }),
  z.object({
    role: z.literal("assistant"),
    content: content.nullish(),
    tool_calls: z.array(call).nullish(),
  }),
  z.object({ role: z.literal("tool"), content, tool_call_id: z.string() }),
]);

const tool = z.object({
  type: z.literal("function"),
  function: z.object({
    name,
    description: z.string().nullish(),
    parameters: z.record(z.string(), z.unknown()).nullish(),
  }),
});

const tokenLimit = z.int().positive().nullish();

const body = z.object({
  messages: z.array(message).min(1),
  tools: z.array(tool).max(128).nullish(),
  tool_choice: z
    .union(
      [z.enum(["auto", "none", "required"]), z.object({ function: z.object({ name }) })],
      'give "auto", "none", "required" or a function',
    )
    .nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  stop: z
    .union([z.string().min(1), z.array(z.string().min(1)).max(4)], "give up to four texts")
    .nullish(),
  max_tokens: tokenLimit,
  max_completion_tokens: tokenLimit,

  // These options are checked and not ignored, since ignoring one would give another kind of reply
  // than was asked for.
  n: z.literal(1, "this model gives one choice").nullish(),
  functions: z.null("use tools instead").optional(),
  response_format: z
    .object({ type: z.literal("text", "only text is supported; ask for a tool call instead") })
    .nullish(),
});

export interface ChatRequest {
  messages: BaseMessage[];
  tools: ToolDefinition[];
  needsCall: boolean;
  stop: string[];
  maxTokens: number;
  stream: boolean;
  streamsUsage: boolean;
}

export function readRequest(json: unknown): ChatRequest {
  const { data, error } = body.safeParse(json);
  if (error) {
    const [{ path = [], message = "" } = {}] = error.issues;
    const param = z.core.toDotPath(path);
    throw new ApiError(`${param || "The body"}: ${message}.`, param || null);
  }

  const choice = data.tool_choice ?? "auto";
  const tools = (data.tools ?? [])
    .map(toDefinition)
    .filter((each) =>
      typeof choice === "string" ? choice !== "none" : each.function.name === choice.function.name,
    );
  const needsCall = choice !== "auto" && choice !== "none";
  if (needsCall && tools.length === 0)
    throw new ApiError("tool_choice asks for a tool that is not among the tools.", "tool_choice");

  const messages = data.messages.map(toMessage);
  requireAnswers(messages);
  return {
    messages,
    tools,
    needsCall,
    stop: [data.stop ?? []].flat(),
    maxTokens: data.max_completion_tokens ?? data.max_tokens ?? Number.POSITIVE_INFINITY,
    stream: data.stream === true,
    streamsUsage: data.stream_options?.include_usage === true,
  };
}

function toDefinition(given: z.infer<typeof tool>, index: number): ToolDefinition {
  const { name, description, parameters } = given.function;
  try {
    const schema = acceptableSchema(parameters ?? {});
    return {
      type: "function",
      function: { name, description: description ?? "", parameters: schema },
    };
  } catch (error) {
    throw new ApiError(
      `The tool ${name} can't be used: ${messageOf(error)}.`,
      `tools[${index}].function.parameters`,
    );
  }
}

function toMessage(given: z.infer<typeof message>): BaseMessage {
  const content = given.content ?? "";
  switch (given.role) {
    case "user":
      return new HumanMessage(content);
    case "tool":
      return new ToolMessage({ content, tool_call_id: given.tool_call_id });
    case "assistant":
      return replyMessage(
        { content },
        (given.tool_calls ?? []).map(({ id, function: called }) => ({ id, ...called })),
      );
    default:
      return new SystemMessage(content);
  }
}

/** Each call's tool message must come straight after the assistant's message. */
function requireAnswers(messages: BaseMessage[]): void {
  let open = new Set<string | undefined>();
  for (const [index, each] of messages.entries()) {
    if (ToolMessage.isInstance(each)) {
      if (open.delete(each.tool_call_id)) continue;
      const text =
        "This tool message answers no call. Put the assistant's message, with its tool_calls, before it.";
      throw new ApiError(text, `messages[${index}].tool_call_id`);
    }
    if (open.size > 0) break;
    open = new Set(AIMessage.isInstance(each) ? each.tool_calls?.map(({ id }) => id) : []);
  }
  if (open.size > 0)
    throw new ApiError(
      `These calls need a tool message straight after them: ${[...open].join(", ")}.`,
      "messages",
    );
}
