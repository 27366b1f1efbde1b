// The rules by which OpenAI, and in two places Ollama, refuse a Chat Completions request.
import * as z from "zod";

const name = z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/);

const text = z.union([
  z.string(),
  z
    .array(z.object({ type: z.literal("text"), text: z.string() }))
    .transform((parts) => parts.map((part) => part.text).join("")),
]);

const withImages = z.array(
  z.union([
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.url() }) }),
  ]),
);

// Ollama parses the arguments of earlier calls.
const jsonText = z.string().refine((value) => {
  try {
    return typeof JSON.parse(value) === "object";
  } catch {
    return false;
  }
}, "arguments must be JSON");

const message = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "developer"]), content: text }),
  z.object({ role: z.literal("user"), content: z.union([text, withImages]) }),
  z.object({ role: z.literal("tool"), content: text, tool_call_id: z.string() }),
  z.object({
    role: z.literal("assistant"),
    content: text.nullish(),
    tool_calls: z
      .array(z.object({ id: z.string().min(1), function: z.object({ name, arguments: jsonText }) }))
      .min(1)
      .optional(),
  }),
]);

const absent = z.never().optional();

const parameters = z
  .looseObject({
    type: z.literal("object"),
    properties: z.record(z.string(), z.unknown()),
    ...{ anyOf: absent, oneOf: absent, allOf: absent, enum: absent, not: absent },
  })
  .refine((schema) => !hasBareArray(schema), "an array schema needs items")
  .refine(
    (schema) => !/"pattern":"[^"]*\\p\{/.test(JSON.stringify(schema)),
    "a pattern is not a regex",
  )
  // Ollama drops references.
  .refine((schema) => !JSON.stringify(schema).includes('"$ref":"'), "references must be inlined");

function hasBareArray(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if ("type" in value && value.type === "array" && !("items" in value)) return true;
  return Object.values(value).some(hasBareArray);
}

const request = z.object({
  model: z.string().min(1),
  stream: z.boolean().optional(),
  messages: z.array(message).min(1),
  tools: z
    .array(
      z.object({ function: z.object({ name, description: z.string().optional(), parameters }) }),
    )
    .min(1)
    .max(128)
    .optional(),
});

export type ChatRequest = z.infer<typeof request>;

/** The request, or the reason to refuse it. */
export function checkRequest(body: unknown): ChatRequest | string {
  const { data, error } = request.safeParse(body);
  if (error) return z.prettifyError(error);

  const open = new Set<string>();
  for (const each of data.messages) {
    if (each.role === "tool") {
      if (!open.delete(each.tool_call_id))
        return "A tool message must answer a call in the message before it.";
    } else if (open.size > 0) break;
    else if (each.role === "assistant") for (const { id } of each.tool_calls ?? []) open.add(id);
  }
  return open.size > 0 ? `These tool calls have no tool message: ${[...open].join(", ")}` : data;
}
