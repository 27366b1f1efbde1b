// One of OpenAI's newest models, which takes tools only on the Responses API.
import * as z from "zod";
import { event, type Protocol, Refusal } from "./service.ts";

const part = z.looseObject({ type: z.enum(["input_text", "input_image", "output_text"]) });

const request = z.looseObject({
  store: z.boolean().default(true),
  // Tools are strict unless they say otherwise, and the model then fills in every optional argument.
  tools: z
    .array(
      z.looseObject({ type: z.literal("function"), name: z.string(), strict: z.literal(false) }),
    )
    .optional(),
  input: z.array(
    z.discriminatedUnion("type", [
      z.looseObject({
        type: z.literal("message"),
        role: z.string(),
        content: z.union([z.string(), z.array(part)]),
      }),
      z.looseObject({
        type: z.literal("reasoning"),
        id: z.string(),
        encrypted_content: z.string().optional(),
      }),
      z.looseObject({
        type: z.literal("function_call"),
        call_id: z.string().min(1).max(64),
        arguments: z.string(),
      }),
      z.looseObject({
        type: z.literal("function_call_output"),
        call_id: z.string(),
        output: z.string(),
      }),
    ]),
  ),
});

export function responses(): Protocol {
  const serials = new Set<string>();
  return {
    spec: "openai:m",
    env: (origin, key) => ({ OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: key }),
    accept({ path, headers, body }, key) {
      if (headers.authorization !== `Bearer ${key}`) throw new Refusal(401, "The key is wrong.");
      if (path !== "/v1/responses")
        throw new Refusal(
          400,
          "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. Please use /v1/responses instead.",
        );

      const { input, store } = request.parse(body);
      for (const item of input) {
        if (
          item.type === "reasoning" &&
          !(serials.has(item.id.slice(3)) && (store || item.encrypted_content))
        )
          throw new Refusal(404, `Item with id '${item.id}' not found.`);
        if (item.type !== "function_call") continue;
        if (
          !input.some(
            ({ type, call_id }) => type === "function_call_output" && call_id === item.call_id,
          )
        )
          throw new Refusal(400, `No tool output found for function call ${item.call_id}.`);
        const serial = item.call_id.split("_")[1] ?? "";
        if (serials.has(serial) && !input.some(({ id }) => id === `rs_${serial}`))
          throw new Refusal(
            400,
            "An item of type 'function_call' was provided without its required 'reasoning' item.",
          );
      }

      return ({ text, calls = [], incomplete }, serial) => {
        serials.add(serial);
        const content = [{ type: "output_text", text, annotations: [] }];
        const output = [
          {
            type: "reasoning",
            id: `rs_${serial}`,
            summary: [],
            encrypted_content: `signed-${serial}`,
          },
          ...(text
            ? [
                {
                  type: "message",
                  id: `msg_${serial}`,
                  role: "assistant",
                  status: "completed",
                  content,
                },
              ]
            : []),
          ...calls.map(([name, args], index) => ({
            type: "function_call",
            id: `fc_${serial}_${index}`,
            call_id: `call_${serial}_${index}`,
            name,
            arguments: JSON.stringify(args),
          })),
        ];
        const response = {
          id: `resp_${serial}`,
          model: "m",
          status: "completed",
          output,
          usage: { input_tokens: 9, output_tokens: 3, total_tokens: 12 },
        };
        return [
          {
            type: "response.created",
            response: { ...response, status: "in_progress", output: [] },
          },
          ...output.flatMap((item, output_index) => [
            {
              type: "response.output_item.added",
              output_index,
              item: { ...item, content: [], ...("arguments" in item && { arguments: "" }) },
            },
            ...("arguments" in item
              ? [
                  {
                    type: "response.function_call_arguments.delta",
                    output_index,
                    delta: item.arguments,
                  },
                ]
              : []),
            ...("content" in item
              ? [
                  {
                    type: "response.output_text.delta",
                    output_index,
                    content_index: 0,
                    delta: text,
                  },
                ]
              : []),
            { type: "response.output_item.done", output_index, item },
          ]),
          incomplete
            ? {
                type: "response.incomplete",
                response: {
                  ...response,
                  status: "incomplete",
                  incomplete_details: { reason: incomplete },
                },
              }
            : { type: "response.completed", response },
        ].map((each) => event(each, each.type));
      };
    },
  };
}
