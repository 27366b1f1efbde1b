// A loopback stand-in for OpenAI that answers at once: with one tool call, and then with words.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import * as z from "zod";

const request = z.object({
  stream: z.boolean().optional(),
  messages: z.array(z.unknown()),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })),
});
const message = z.object({ role: z.string(), content: z.unknown() });

const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };

function replyTo({ messages, tools }: z.output<typeof request>): object {
  const last = message.parse(messages.at(-1));
  if (last.role === "tool") {
    if (!JSON.stringify(last.content).includes("42")) throw new Error("The tool call failed.");
    return {
      role: "assistant",
      content: `Answer ${messages.length}. ${"The air is good. ".repeat(29)}`,
    };
  }
  const name = tools.find((tool) => tool.function.name.endsWith("get_air_quality"))?.function.name;
  const call = { name, arguments: '{"location":"San Francisco"}' };
  const calls = [{ index: 0, id: `call_${messages.length}`, type: "function", function: call }];
  return { role: "assistant", content: "", tool_calls: calls };
}

/** Starts the stand-in, and returns the variables that point a client at it. */
export async function serveInstantModel(): Promise<Record<string, string>> {
  const server = createServer(async (incoming, response) => {
    if (incoming.method !== "POST") return void response.writeHead(404).end();
    const asked = request.parse(await json(incoming));
    const choice = {
      index: 0,
      finish_reason: "stop",
      [asked.stream ? "delta" : "message"]: replyTo(asked),
    };
    const body = JSON.stringify({
      id: `r${asked.messages.length}`,
      model: "instant",
      choices: [choice],
      usage,
    });
    response.setHeader("content-type", asked.stream ? "text/event-stream" : "application/json");
    response.end(asked.stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = z.object({ port: z.int() }).parse(server.address());
  return { OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`, OPENAI_API_KEY: "stand-in" };
}
