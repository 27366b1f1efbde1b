// Anthropic's Messages API, with a model that thinks before it acts.
import * as z from "zod";
import { event, type Protocol, Refusal } from "./service.ts";

const KEY = /^[a-zA-Z0-9_.-]{1,64}$/;

const asBlocks = (given: unknown): unknown =>
  typeof given === "string" ? [{ type: "text", text: given }] : given;

const text = z.object({ type: z.literal("text"), text: z.string().regex(/\S/) });
const id = z.string().regex(/^[\w-]+$/, "tool_use.id: String should match pattern");

const block = z.discriminatedUnion("type", [
  text,
  z.object({
    type: z.literal("image"),
    source: z.object({ type: z.literal("base64"), media_type: z.string(), data: z.base64() }),
  }),
  z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.strictObject({ type: z.literal("tool_use"), id, name: z.string(), input: z.looseObject({}) }),
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: id,
    content: z.union([z.string(), z.array(text)]),
  }),
]);

const request = z.object({
  // Models differ in which settings they take, and every one takes none.
  thinking: z.never().optional(),
  max_tokens: z.int(),
  system: z.preprocess(asBlocks, z.array(text)).optional(),
  tools: z
    .array(
      z.object({ name: z.string(), input_schema: z.looseObject({ type: z.literal("object") }) }),
    )
    .optional(),
  messages: z.array(
    z.object({
      role: z.enum(["user", "assistant"]),
      content: z.preprocess(asBlocks, z.array(block).min(1)),
    }),
  ),
});

interface Options {
  maxTokens?: number;
  /** Unset for a service that copies the API, and has no prompt cache. */
  caches?: boolean;
  /** Set for a proxy that does not say what it refuses. */
  isVague?: boolean;
}

export function anthropic({ maxTokens = 64_000, caches = true, isVague }: Options = {}): Protocol {
  /** What came before each thinking block, by its signature. The block is valid only after that. */
  const signed = new Map<string, string>();
  const cache = new Set<string>();
  const refuse = (status: number, message: string): Refusal =>
    new Refusal(status, message, {
      type: "error",
      error: { type: "invalid_request_error", message: isVague ? "Bad request" : message },
    });
  return {
    spec: "anthropic:m",
    env: (origin, key) => ({ ANTHROPIC_BASE_URL: origin, ANTHROPIC_API_KEY: key }),
    accept({ path, headers, body }, key) {
      if (path !== "/v1/messages") throw refuse(404, "Not found");
      if (headers["x-api-key"] !== key || !headers["anthropic-version"])
        throw refuse(401, "invalid x-api-key");

      const { max_tokens, system, tools, messages } = request.parse(body);
      if (max_tokens > maxTokens)
        throw refuse(400, `max_tokens: ${max_tokens} > ${maxTokens}, which is the maximum allowed`);
      if (hasIllegalKey(tools))
        throw refuse(
          400,
          `tools.0.input_schema.properties: Property keys should match pattern '${KEY.source}'`,
        );
      const marks = JSON.stringify(body).split('"cache_control":').length - 1;
      if (marks > (caches ? 4 : 0))
        throw refuse(400, "cache_control: Extra inputs are not permitted");

      const before = (index: number): string =>
        JSON.stringify([system, tools, messages.slice(0, index)]);
      const ids = new Set<string>();
      for (const [index, { content }] of messages.entries()) {
        for (const each of content) {
          if (
            each.type === "thinking" &&
            !(
              signed.get(each.signature) === before(index) &&
              each.thinking === `Thinking ${each.signature}`
            )
          )
            throw refuse(400, "Invalid `signature` in `thinking` block");
          if (each.type !== "tool_use") continue;
          if (ids.has(each.id)) throw refuse(400, "`tool_use` ids must be unique");
          ids.add(each.id);
          if (
            !messages[index + 1]?.content.some(
              (next) => next.type === "tool_result" && next.tool_use_id === each.id,
            )
          )
            throw refuse(
              400,
              "A `tool_use` was found without its `tool_result` block immediately after",
            );
        }
      }

      return ({ text: said, calls = [] }, serial) => {
        signed.set(serial, before(messages.length));
        const blocks: [start: object, ...deltas: object[]][] = [
          [
            { type: "thinking", thinking: "", signature: "" },
            ...["Thinking ", serial].map((thinking) => ({ type: "thinking_delta", thinking })),
            { type: "signature_delta", signature: serial },
          ],
        ];
        if (said)
          blocks.push([
            { type: "text", text: "" },
            ...said.split(/( )(?=\w+\.$)/).map((text) => ({ type: "text_delta", text })),
          ]);
        for (const [index, [name, args]] of calls.entries()) {
          // A call with no arguments streams no JSON at all.
          const partial_json = Object.keys(args).length > 0 ? JSON.stringify(args) : "";
          blocks.push([
            { type: "tool_use", id: `toolu_${serial}_${index}`, name, input: {} },
            { type: "input_json_delta", partial_json },
          ]);
        }
        const message = {
          id: `msg_${serial}`,
          type: "message",
          role: "assistant",
          model: "m",
          content: [],
          usage: { ...inputUsage(body as Parts, cache), output_tokens: 1 },
        };
        return [
          { type: "message_start", message },
          { type: "ping" },
          ...blocks.flatMap(([content_block, ...deltas], index) => [
            { type: "content_block_start", index, content_block },
            ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
            { type: "content_block_stop", index },
          ]),
          {
            type: "message_delta",
            delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
            usage: { output_tokens: 3 },
          },
          { type: "message_stop" },
        ].map((each) => event(each, each.type));
      };
    },
  };
}

function hasIllegalKey(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const keys = "properties" in value ? Object.keys(value.properties ?? {}) : [];
  return keys.some((key) => !KEY.test(key)) || Object.values(value).some(hasIllegalKey);
}

interface Parts {
  tools?: unknown[];
  system?: unknown;
  messages: { content: unknown }[];
}

/**
 * Counts 100 tokens for each tool and block. Those up to a mark are written to the cache, or read
 * from it, and `input_tokens` is only the rest.
 */
function inputUsage({ tools = [], system = [], messages }: Parts, cache: Set<string>): object {
  const parts = [tools, system, ...messages.map(({ content }) => content)].flatMap(asBlocks);
  let [prefix, read, marked] = ["", 0, 0];
  for (const [index, { cache_control, ...part }] of (
    parts as Record<string, unknown>[]
  ).entries()) {
    prefix += JSON.stringify(part);
    if (cache.has(prefix)) read = index + 1;
    if (!cache_control) continue;
    cache.add(prefix);
    marked = index + 1;
  }
  return {
    cache_read_input_tokens: read * 100,
    cache_creation_input_tokens: (marked - read) * 100,
    input_tokens: (parts.length - marked) * 100,
  };
}
