// Anthropic's Messages API, with a model that thinks before it acts.
import * as z from "zod";
import { event, type Protocol, Refusal } from "./service.ts";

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
  max_tokens: z.int(),
  system: z.union([z.string(), z.array(text)]).optional(),
  tools: z
    .array(
      z.object({ name: z.string(), input_schema: z.looseObject({ type: z.literal("object") }) }),
    )
    .optional(),
  messages: z.array(
    z.object({
      role: z.enum(["user", "assistant"]),
      content: z.preprocess(
        (given) => (typeof given === "string" ? [{ type: "text", text: given }] : given),
        z.array(block).min(1),
      ),
    }),
  ),
});

export function anthropic(): Protocol {
  const serials = new Set<string>();
  const refuse = (status: number, message: string): Refusal =>
    new Refusal(status, message, {
      type: "error",
      error: { type: "invalid_request_error", message },
    });
  return {
    spec: "anthropic:m",
    env: (origin, key) => ({ ANTHROPIC_BASE_URL: origin, ANTHROPIC_API_KEY: key }),
    accept({ path, headers, body }, key) {
      if (path !== "/v1/messages") throw refuse(404, "Not found");
      if (headers["x-api-key"] !== key || !headers["anthropic-version"])
        throw refuse(401, "invalid x-api-key");

      const { messages } = request.parse(body);
      const ids = new Set<string>();
      for (const [index, { content }] of messages.entries()) {
        for (const each of content) {
          if (
            each.type === "thinking" &&
            !(serials.has(each.signature) && each.thinking === `Thinking ${each.signature}`)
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
          if (serials.has(each.id.split("_")[1] ?? "") && content[0]?.type !== "thinking")
            throw refuse(400, "Expected `thinking` or `redacted_thinking`, but found `tool_use`.");
        }
      }

      return ({ text: said, calls = [] }, serial) => {
        serials.add(serial);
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
            { type: "text_delta", text: said },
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
          usage: { input_tokens: 9, output_tokens: 1 },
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
