// What Claude needs beyond the other services: thinking that is bound to its request, a prompt
// cache, and errors in the middle of a stream.
import { chat } from "@larkspur/testing/in-process";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { anthropic } from "@larkspur/testing/services/anthropic";
import { oneWayReasoning } from "@larkspur/testing/services/completions";
import { responses } from "@larkspur/testing/services/responses";
import { serveService } from "@larkspur/testing/services/service";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createGraph } from "../src/graph/graph.ts";
import { chooseModel } from "../src/models/choose.ts";
import { hostOf, say } from "./graph.ts";

const bare = () => ["--config", configFile({})];
const withTools = (...tools) => [
  "--config",
  configFile({ odd: oddServer({ tools }) }),
  "--approve",
  "all",
];
const signaturesIn = ({ requests }) =>
  requests.map((body) => body.match(/"signature"/g)?.length ?? 0);

describe("thinking that the service no longer takes", () => {
  test("costs a thread one refusal, over several days and processes", async () => {
    const service = await serveService(anthropic(), []);
    const env = { ...service.env, LARKSPUR_HOME: scratchFolder() };
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    for (const [hour, day] of [1, 2, 2, 3].entries()) {
      vi.setSystemTime(new Date(2030, 0, day, hour));
      const { answer, errors } = await chat(
        [...bare(), ...service.args, "--thread", "t"],
        ["A", "B"],
        env,
      );
      expect([answer, errors]).toEqual(["Nothing more.Nothing more.", []]);
    }
    expect(service.refusals).toEqual([expect.stringContaining("Invalid `signature`")]);
    expect(signaturesIn(service)).toEqual([0, 1, 0, 1, 2, 3, 0, 1]);
    expect(service.requests.at(-1).match(/more\./g)).toHaveLength(7);
  });

  test("does not stop a turn in which a tool appears", async () => {
    const service = await serveService(anthropic(), [
      { calls: [["become", { tools: ["become", "look"] }]] },
      { calls: [["look", {}]] },
      { calls: [["become", { tools: ["look"] }]] },
      { text: "Done." },
    ]);
    const { answer, results } = await chat(
      [...withTools("become"), ...service.args],
      ["Go"],
      service.env,
    );
    expect([answer, results]).toEqual(["Done.", ["changed", "odd ran look with {}", "changed"]]);
    expect([service.refusals.length, signaturesIn(service)]).toEqual([1, [0, 0, 1, 0]]);
  });

  test("costs one refusal in a thread that is trimmed at every turn", async () => {
    const service = await serveService(anthropic(), []);
    const lines = Array.from({ length: 8 }, (_, turn) => `${turn} ${"word ".repeat(100)}`);
    const { errors } = await chat(
      [...bare(), ...service.args, "--context-tokens", "600"],
      lines,
      service.env,
    );
    expect([errors, service.requests.length, service.refusals.length]).toEqual([[], 8, 1]);
  });

  test("is no longer sent to a service that refuses it even when it is fresh", async () => {
    const calls = [1, 2, 3, 4, 5].map((n) => ({ calls: [["look", { n }]] }));
    const service = await serveService(oneWayReasoning(), calls);
    const { answer } = await chat(withTools("look"), ["Go"], service.env);
    expect([answer, service.refusals.length]).toEqual(["Nothing more.", 2]);
  });
});

/** Runs one turn as a program would, and returns its events and the model's replies. */
async function turnOn(service, servers = {}) {
  const notices = [];
  const model = await chooseModel(service.args[1], service.env, {
    tell: ({ text }) => notices.push(text),
  });
  const host = await hostOf(servers);
  onTestFinished(() => host.close());
  const graph = createGraph({ host, model, approve: "all" });
  const chunks = await Array.fromAsync(
    await graph.stream(say("Go"), { streamMode: ["custom", "values"] }),
  );
  const of = (wanted) => chunks.filter(([mode]) => mode === wanted).map(([, chunk]) => chunk);
  const replies = of("values")
    .at(-1)
    .messages.filter(({ type }) => type === "ai");
  return { events: of("custom"), replies, notices };
}

test("each request reads the one before it from the cache, and its tokens count", async () => {
  const service = await serveService(anthropic(), [{ calls: [["look", {}]] }]);
  const { events, replies } = await turnOn(service, { odd: oddServer({ tools: ["look", "add"] }) });
  expect(replies.map(({ usage_metadata }) => usage_metadata.input_token_details)).toEqual([
    { cache_read: 0, cache_creation: 400 },
    { cache_read: 400, cache_creation: 300 },
  ]);
  expect(events.filter(({ type }) => type === "usage")).toMatchObject([
    { inputTokens: 400, outputTokens: 3, estimated: false },
    { inputTokens: 700, outputTokens: 3, estimated: false },
  ]);
});

test.for([
  ["claude-next", {}, 8192, 0],
  ["claude-opus-5", {}, 16_384, 0],
  ["claude-3-haiku", { maxTokens: 4096, caches: false }, 4096, 2],
  ["behind-a-proxy", { caches: false, isVague: true }, 8192, 1],
  ["behind-an-old-proxy", { maxTokens: 4096, caches: false, isVague: true }, 4096, 2],
])("%s may write as much as it can", async ([name, options, tokens, refusals]) => {
  const service = await serveService(anthropic(options), []);
  await chat([...bare(), "--model", `anthropic:${name}`], ["A", "B"], service.env);
  expect(service.requests.map((body) => JSON.parse(body).max_tokens)).toEqual([tokens, tokens]);
  expect(service.refusals).toHaveLength(refusals);
});

describe("a service that is overloaded in the middle of its stream", () => {
  const breaksWith = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
  const failed = {
    type: "response.failed",
    response: { error: { code: "server_error", message: "Oh." } },
  };

  test.for([
    ["anthropic", anthropic, breaksWith],
    ["responses", responses, failed],
  ])(
    "is tried again, and its calls so far are not made (%s)",
    { tags: "slow" },
    async ([, protocol, breaksWith]) => {
      const service = await serveService(protocol(), [
        { calls: [["look", {}]], breaksWith },
        { text: "Whole." },
      ]);
      const outcome = await chat(
        [...withTools("look"), ...service.args],
        ["Go", "On"],
        service.env,
      );
      expect(outcome).toMatchObject({
        answer: "Whole.Nothing more.",
        results: [],
        warnings: [],
        status: 0,
      });
      expect(outcome.notices.at(-1)).toMatch(/is busy \(HTTP 5\d\d\)/);
    },
  );

  test("starts over after text, and only the whole reply is kept", { tags: "slow" }, async () => {
    const service = await serveService(anthropic(), [
      { text: "Half", breaksWith },
      { text: "Whole." },
    ]);
    const { events, replies } = await turnOn(service);
    expect(events.flatMap(({ text }) => text ?? [])).toEqual([
      "Half",
      expect.stringContaining("not kept"),
      "Whole.",
    ]);
    expect(replies).toMatchObject([{ content: [{ type: "thinking" }, { text: "Whole." }] }]);
  });

  test("fails after text that was piped to a program", async () => {
    const service = await serveService(anthropic(), [{ text: "Half", breaksWith }]);
    expect(await chat([...bare(), ...service.args], ["Go"], service.env)).toMatchObject({
      answer: "Half",
      errors: [expect.stringContaining("is overloaded; try again")],
      status: 1,
    });
  });
});
