import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { statusesOnOneConnection } from "@larkspur/testing/http";
import { larkspur } from "@larkspur/testing/in-process";
import { LARKSPUR, larkspur as spawnLarkspur, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { stockModel } from "./graph.ts";

const WEATHER = {
  type: "function",
  function: {
    name: "get_weather",
    parameters: { type: "object", properties: { city: { type: "string" } } },
  },
};
const CALL = { calls: [{ tool: "get_weather", arguments: { city: "Oslo" } }] };
const HELLO = [{ role: "user", content: "Hello" }];

async function serve(model, env = {}) {
  const file = () => join(scratchFolder({ "s.json": JSON.stringify(model) }), "s.json");
  const spec = Array.isArray(model) ? `script:${file()}` : model;
  const running = startScript(LARKSPUR, ["model", "--model", spec], { env });
  await expect.poll(() => running.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/v1\n$/);
  const url = running.output.stdout.trim();
  const post = (body, signal = undefined) =>
    fetch(`${url}/chat/completions`, {
      method: "POST",
      body:
        typeof body === "string" ? body : JSON.stringify({ model: "m", messages: HELLO, ...body }),
      signal,
    });
  const chat = stockModel({ OPENAI_BASE_URL: url, OPENAI_API_KEY: "any" });
  return { ...running, url, post, chat };
}

test("ChatOpenAI gets a call and then an answer, whole and streamed", async () => {
  const { chat, url } = await serve([CALL, { text: "It is mild. ☀️" }]);
  const bound = chat.bindTools([WEATHER]);
  const streamed = async (messages) =>
    (await Array.fromAsync(await bound.stream(messages))).reduce((whole, chunk) =>
      whole.concat(chunk),
    );

  for (const ask of [(messages) => bound.invoke(messages), streamed]) {
    const call = await ask(HELLO);
    expect(call.tool_calls).toMatchObject([{ name: "get_weather", args: { city: "Oslo" } }]);
    expect(call.response_metadata.finish_reason).toBe("tool_calls");
    const result = { role: "tool", tool_call_id: call.tool_calls[0].id, content: "12" };
    const answer = await ask([...HELLO, call, result]);
    expect([answer.text, answer.usage_metadata.output_tokens > 0]).toEqual(["It is mild. ☀️", true]);
  }
  const { data } = await (await fetch(`${url}/models`)).json();
  expect(data).toMatchObject([{ id: "script:s.json (a replay, not a model)", object: "model" }]);
});

test("Larkspur's own chat runs a tool through it", async () => {
  const call = { calls: [{ tool: "search", arguments: { query: "hello" } }] };
  const { url } = await serve([call, { text: "Found it." }]);
  const outcome = await larkspur(["--server", "notes", "--model", "openai:any"], {
    env: { OPENAI_BASE_URL: url },
    input: "Find hello\n",
  });
  expect(outcome).toMatchObject({ status: 0, stdout: "Found it.\n" });
  expect(outcome.stderr).toContain("→ notes: search");
});

test("a stop sequence ends the text, and a call that was demanded is not left out in silence", async () => {
  const { chat, post } = await serve([{ text: "Thought: 😀\nObservation: made up" }]);
  expect((await chat.invoke(HELLO, { stop: ["x", "\nObs"] })).text).toBe("Thought: 😀");
  const chunks = await Array.fromAsync(await chat.stream(HELLO, { stop: ["a".repeat(23)] }));
  expect(chunks.map(({ text }) => text).filter(Boolean)).toEqual([
    "Thought: ",
    "😀\nObservation: made up",
  ]);

  const demand = { tools: [WEATHER], tool_choice: "required" };
  expect(await (await post(demand)).json()).toMatchObject({ error: { param: "tool_choice" } });
  await expect(Array.fromAsync(await chat.stream(HELLO, demand))).rejects.toThrow("called no tool");
});

test("a bad request gets OpenAI's error, and uses up no reply", async () => {
  const { post, url } = await serve([{ text: "First" }, { text: "Second" }]);
  const calling = {
    role: "assistant",
    tool_calls: [{ id: "c1", function: { name: "f", arguments: "{}" } }],
  };
  const withSchema = (parameters) => ({
    tools: [{ type: "function", function: { name: "f", parameters } }],
  });
  const cases = [
    ["{", null, /not valid JSON/],
    ["[]", null, /The body/],
    [{ messages: [] }, "messages", /1/],
    [{ messages: [{ role: "robot", content: "" }] }, "messages[0].role", /assistant/],
    [
      { messages: [{ role: "user", content: [{ type: "image_url" }] }] },
      "messages[0].content",
      /no images/,
    ],
    [{ messages: [...HELLO, calling, ...HELLO] }, "messages", /need a tool message.*c1/],
    [
      { messages: [{ role: "tool", tool_call_id: "c1", content: "" }] },
      "messages[0].tool_call_id",
      /no call/,
    ],
    [
      { tools: [{ type: "function", function: { name: "a.b" } }] },
      "tools[0].function.name",
      /letters/,
    ],
    [withSchema({ type: "string" }), "tools[0].function.parameters", /not an object/],
    [{ tools: [WEATHER], tool_choice: { function: { name: "f" } } }, "tool_choice", /not among/],
    [{ n: 2, stream: true }, "n", /one choice/],
    [{ response_format: { type: "json_object" } }, "response_format.type", /only text/],
  ];
  for (const [body, param, message] of cases) {
    const response = await post(body);
    expect([response.status, await response.json()]).toEqual([
      400,
      {
        error: {
          message: expect.stringMatching(message),
          type: "invalid_request_error",
          param,
          code: null,
        },
      },
    ]);
  }

  const unknown = await fetch(`${url}/responses`, { method: "POST" });
  expect([unknown.status, (await unknown.json()).error.message]).toEqual([
    404,
    expect.stringContaining("/v1/chat/completions"),
  ]);
  expect((await (await post({})).json()).choices[0].message.content).toBe("First");
  const [completions, bodies] = [new URL(`${url}/chat/completions`), [" ".repeat(2 ** 23), "{}"]];
  for (const framing of ["content-length", "chunked"] as const) {
    const statuses = await statusesOnOneConnection(completions, bodies, framing);
    expect(statuses).toEqual([413, 400]);
  }
});

test("another site's page is refused, by its origin or by its host name", async () => {
  const { url } = await serve("manual");
  const ask = (headers) =>
    new Promise((resolve) => request(`${url}/models`, { headers }, resolve).end());
  for (const headers of [
    { origin: "https://site.example" },
    { origin: "null" },
    { host: "site.example" },
  ]) {
    const response = await ask(headers);
    expect([response.statusCode, await json(response)]).toMatchObject([
      403,
      { error: { message: expect.any(String) } },
    ]);
  }
  expect((await ask({ host: "localhost:1" })).statusCode).toBe(200);
});

test("a person answers requests in turn, and a line is not lost to a client that left", async () => {
  const { post, child, output, done } = await serve("manual");
  const left = new AbortController();
  const ask = (content, signal) =>
    post({ messages: [{ role: "user", content }], tools: [WEATHER] }, signal);
  const abandoned = ask("One \u001b[2J", left.signal).catch(() => "left");
  await expect.poll(() => output.stderr).toContain("Reply as the model");
  const waiting = ask("Two");
  left.abort();
  await expect.poll(() => output.stderr).toMatch(/Two\nReply as the model/);

  child.stdin.end("get_weather city=Oslo\n");
  const { choices } = await (await waiting).json();
  expect(choices[0].message.tool_calls[0].function).toEqual({
    name: "get_weather",
    arguments: '{"city":"Oslo"}',
  });
  expect((await (await ask("Three")).json()).error.message).toContain("No reply was typed");
  child.kill("SIGINT");
  expect([await abandoned, (await done).status]).toEqual(["left", 130]);
  expect(output.stderr).not.toContain("\u001b[2J");
});

test("it serves no other service, asks before a download, and names a port that is in use", {
  tags: "slow",
}, async () => {
  const { url } = await serve("manual");
  const env = { OPENAI_API_KEY: "sk-0123456789abcdef0123", OPENAI_BASE_URL: url };
  for (const [args, message] of [
    [["--model", "openai:m"], /can't be served/],
    [[], /Add --yes to allow it\. --model takes/],
    [["--model", "manual", "--port", new URL(url).port], /is in use/],
  ])
    expect(await spawnLarkspur(["model", ...args], { env })).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
});
