// A loopback stand-in for OpenAI's Chat Completions. It refuses what OpenAI refuses, so a request
// that passes here has the right shape. What it replies is up to each test.
import type { ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { serveLoopback } from "./loopback.ts";
import { type ChatRequest, checkRequest } from "./model-rules.ts";

export type ModelReply =
  | string
  | { text?: string; calls: [name: string, args: object | string][] }
  | { status: number; message: string }
  | ((response: ServerResponse) => void);

export interface LoopbackModel {
  /** Points Larkspur, or any OpenAI client, at this model. */
  env: { OPENAI_BASE_URL: string; OPENAI_API_KEY: string };
  /** The requests that were accepted, and the reasons why others were not. */
  requests: (ChatRequest & { authorization?: string })[];
  refusals: string[];
}

const KEY = "sk-loopback-0123456789abcdef";

/** Says back the last message, which shows in the answer what the model was sent. */
export function echo({ messages }: ChatRequest): string {
  return `Heard: ${messages.at(-1)?.content}`;
}

/**
 * Serves a model until the test ends. It gives a list of replies in order and then echoes, or calls
 * a function for each reply.
 */
export async function serveModel(
  replies: ModelReply[] | ((request: ChatRequest) => ModelReply) = [],
): Promise<LoopbackModel> {
  const requests: LoopbackModel["requests"] = [];
  const refusals: string[] = [];

  const origin = await serveLoopback(async (incoming, response) => {
    const { authorization } = incoming.headers;
    const body = await json(incoming).catch(() => undefined);
    if (incoming.url !== "/v1/chat/completions") return refuse(response, 404, "Unknown path.");
    if (authorization && authorization !== `Bearer ${KEY}`) {
      return refuse(response, 401, `Incorrect API key provided: ${authorization.slice(7)}`);
    }

    const request = checkRequest(body);
    if (typeof request === "string") {
      refusals.push(request);
      return refuse(response, 400, request);
    }
    requests.push({ ...request, authorization });
    const reply = Array.isArray(replies)
      ? (replies[requests.length - 1] ?? echo(request))
      : replies(request);
    respond(response, reply, request, requests.length);
  });

  return { env: { OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: KEY }, requests, refusals };
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: { message, type: "invalid_request_error" } }));
}

function respond(
  response: ServerResponse,
  reply: ModelReply,
  request: ChatRequest,
  serial: number,
): void {
  if (typeof reply === "function") return void reply(response);
  if (typeof reply === "object" && "status" in reply)
    return void refuse(response, reply.status, reply.message);

  const { text = "", calls } = typeof reply === "string" ? { text: reply, calls: [] } : reply;
  const toolCalls = calls.map(([name, args], index) => ({
    id: `call_${serial}_${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const prompt_tokens = Math.ceil(JSON.stringify(request).length / 4);
  const completion_tokens = Math.ceil(JSON.stringify([text, calls]).length / 4);
  const usage = {
    prompt_tokens,
    completion_tokens,
    total_tokens: prompt_tokens + completion_tokens,
  };
  const envelope = { id: `chatcmpl-${serial}`, model: request.model };

  if (!request.stream) {
    const message = {
      role: "assistant",
      content: text || null,
      ...(calls.length > 0 && { tool_calls: toolCalls }),
    };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(
      JSON.stringify({ ...envelope, choices: [{ index: 0, message, finish_reason }], usage }),
    );
    return;
  }

  const deltas = [
    { role: "assistant", content: "" },
    ...halves(text).map((content) => ({ content })),
    ...toolCalls.flatMap((call, index) => [
      { tool_calls: [{ ...call, index, function: { ...call.function, arguments: "" } }] },
      ...halves(call.function.arguments).map((part) => ({
        tool_calls: [{ index, function: { arguments: part } }],
      })),
    ]),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const chunk of chunks)
    response.write(`data: ${JSON.stringify({ ...envelope, ...chunk })}\n\n`);
  response.end("data: [DONE]\n\n");
}

/** Splits a text in two, so that it streams in pieces as it does from a real service. */
function halves(text: string): string[] {
  const letters = [...text];
  const middle = letters.length >> 1;
  return [letters.slice(0, middle).join(""), letters.slice(middle).join("")].filter(Boolean);
}
