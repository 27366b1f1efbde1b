// A real model, in Larkspur's own process and behind llama.cpp's server. It is the smallest that
// chats, so these tests judge what Larkspur guarantees and not what the model says.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { deadOrigin, serveLoopback } from "@larkspur/testing/loopback";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { addonFolder, addonsHome, importFrom } from "../../../packages/downloads/src/addon.ts";
import { download, lookUp, modelFolder } from "../../../packages/downloads/src/hub.ts";
import { install } from "../../../packages/downloads/src/install.ts";
import { acceptableSchema } from "../../../packages/host/src/catalog/schema.ts";
import { LocalChatModel } from "../../../packages/local-model/src/chat-model.ts";
import { Engine } from "../../../packages/local-model/src/engine.ts";
import { callGrammar } from "../../../packages/local-model/src/grammar.ts";
import { GuidedStrategy } from "../../../packages/local-model/src/guided-strategy.ts";
import { Likelihood } from "../../../packages/local-model/src/likelihood.ts";
import { nativeStrategy } from "../../../packages/local-model/src/native-strategy.ts";
import { type Llama, runtimeFor } from "../../../packages/local-model/src/runtime.ts";
import { ChatTemplate } from "../../../packages/local-model/src/template.ts";
import { chat } from "../../testing/command/chat.ts";

const REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct";
const FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

/** Writes calls as Qwen's template does. */
const WITH_TOOLS = `{% for m in messages %}<|im_start|>{{ m.role }}
{{ m.content }}{% if loop.first and tools %} {{ tools | tojson }}{% endif %}
{%- for call in m.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}<|im_start|>assistant{{ "\\n" }}`;

const home = mkdtempSync(join(tmpdir(), "larkspur-test-"));
const MODEL = join(home, "small.gguf");
// Other tests share the cores.
const env = { LARKSPUR_HOME: home, LARKSPUR_MODEL_THREADS: "1" };
let engine: Engine;

beforeAll(async () => {
  // Downloads need this machine's settings for registries and proxies.
  const online = { ...process.env, ...env };
  for (const path of FILES)
    await download(await lookUp({ repository: REPOSITORY, path }, online), online);
  const converter = join(import.meta.dirname, "to_gguf.py");
  execFileSync(process.env.LARKSPUR_TEST_PYTHON, [converter, modelFolder(REPOSITORY, env), MODEL]);
  await install(runtimeFor(), online);
  engine = await Engine.load(MODEL, env, { contextTokens: 1024 });
}, 900_000);
afterAll(() => rmSync(home, { recursive: true, force: true }), 60_000);

const local = (servers = {}) => ["--config", configFile(servers), "--model", `local:${MODEL}`];
const user = (content) => ({ role: "user", content });

/** The loaded weights, with some of their properties replaced. */
function weightsWith(changes) {
  const get = (weights, key) => {
    const value = changes[key] ?? weights[key];
    return typeof value === "function" ? value.bind(weights) : value;
  };
  return new Proxy(engine.weights, { get });
}
const withTemplate = (chat_template) =>
  weightsWith({ fileInfo: { metadata: { tokenizer: { chat_template } } } });

test("the runtime has one build of llama.cpp", () => {
  const builds = join(addonFolder(runtimeFor(), env), "node_modules/@node-llama-cpp");
  expect(readdirSync(builds)).toHaveLength(1);
});

describe("the chat", () => {
  test("streams an answer with real counts, and only events reach stdout", async () => {
    const asked = ["What is the capital of France?"];
    const { answer, events, status } = await chat([...local(), "--context-tokens=256"], asked, env);
    expect([status, answer]).toEqual([0, expect.stringContaining("Paris")]);
    expect(events.filter(({ type }) => type === "text").length).toBeGreaterThan(2);
    expect(events.at(-1)).toMatchObject({ model: "local:small.gguf", usage: { estimated: false } });
  });

  test("measures the tools in the model's own tokens, and says when they don't fit", async () => {
    // About 300 tokens for OpenAI. This model takes one for each digit.
    const tools = [{ name: "t", description: "123".repeat(300), inputSchema: { type: "object" } }];
    const args = [...local({ odd: oddServer({ tools }) }), "--context-tokens=1024", "--tools=all"];
    const { errors } = await chat(args, ["Hi"], env);
    expect(errors).toEqual([expect.stringMatching(/no room.*for the tools.*\/servers off/)]);
  });

  test("names a context that is too large, and a file that is damaged", async () => {
    const { stderr } = await chat([...local(), "--context-tokens=100k"], [], env);
    expect(stderr).toContain("at most 8192 tokens");

    const damaged = join(scratchFolder(), "damaged.gguf");
    copyFileSync(MODEL, damaged);
    truncateSync(damaged, 5e6);
    const outcome = await chat([...local(), `--model=local:${damaged}`], [], env);
    expect(outcome).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Can't load.*corrupt/),
    });
  });
});

describe("the LangChain model", () => {
  const HISTORY = [user("The sky is blue. ".repeat(40)), { role: "assistant", content: "Yes." }];
  const FRANCE = user("What is the capital of France? One word.");

  test("does not evaluate an unchanged prefix again", async () => {
    const model = new LocalChatModel(engine, "test");
    const unread = async (messages) => {
      const { usage_metadata: usage } = await model.invoke(messages);
      return usage.input_tokens - usage.input_token_details.cache_read;
    };
    expect(await unread([...HISTORY, FRANCE])).toBeGreaterThan(200);
    expect(
      await unread([...HISTORY, user("What is the capital of Spain? One word.")]),
    ).toBeLessThan(20);
  });

  test("a new start takes the system message from disk, and reads it again if that is cut short", async () => {
    const own = { ...env, LARKSPUR_HOME: scratchFolder(), LARKSPUR_ADDONS: addonsHome(env) };
    const system = { role: "system", content: "Be brief and be right. ".repeat(30) };
    const start = async () => {
      const model = new LocalChatModel(await Engine.load(MODEL, own), "test");
      const { text, usage_metadata: usage } = await model.invoke([system, FRANCE]);
      return [text.includes("Paris"), usage.input_token_details.cache_read > 150];
    };
    expect([await start(), await start()]).toEqual([
      [true, false],
      [true, true],
    ]);

    const folder = join(own.LARKSPUR_HOME, "cache/prefixes");
    for (const name of readdirSync(folder)) truncateSync(join(folder, name), 100_000);
    expect([await start(), await start()]).toEqual([
      [true, false],
      [true, true],
    ]);
  });

  test("goes on writing when its context has to grow", async () => {
    const fresh = await Engine.load(MODEL, env);
    const tokens = fresh.weights.tokenize(" one two three four five.".repeat(40), false);
    const { text, tokens: written } = await fresh.generate({ tokens }, { maxTokens: 60 });
    expect([tokens.length < 256, tokens.length + written > 256]).toEqual([true, true]);
    expect(text).toMatch(/(one two three four five\. ){8}/);
  });

  test("stops a loop, and a penalty gets it out of one in the same way each time", async () => {
    const tokens = engine.weights.tokenize(" one two three four five.".repeat(4), false);
    const looped = await engine.generate({ tokens }, { maxTokens: 600 });
    expect([looped.cutShort, looped.tokens < 150]).toEqual([true, true]);

    const sampling = { temperature: 0.7, topP: 0.8, topK: 20, presencePenalty: 20 };
    const sample = async () =>
      (await engine.generate({ tokens }, { maxTokens: 24, sampling })).text;
    const text = await sample();
    expect(text.match(/ three\b/g)?.length ?? 0).toBeLessThan(2);
    expect(await sample()).toBe(text);
  });

  test("scores a message highest under the tool that it is for, and finds its passage", async () => {
    const likelihood = (message) =>
      new Likelihood(engine, new ChatTemplate(engine.weights), message, {});
    const tools = [
      { name: "recipe", description: "Find a recipe for a dish or a cake." },
      { name: "flights", description: "Find flights between two airports." },
    ];
    const best = async (message) =>
      (await likelihood(message).ofJobs(tools))().candidates[0].tool.name;
    expect([
      await best("Find a flight from Oslo airport"),
      await best("Find a chocolate cake recipe"),
    ]).toEqual(["flights", "recipe"]);
    const parts = [
      "The pool opens at six.",
      "Bicycles go in the basement.",
      "Rent is due on Monday.",
    ];
    expect(await likelihood("Do bicycles go in the basement?").bestPassage(parts, 0)).toBe(
      parts[1],
    );
  });

  test("stops when it is cancelled, and answers the next request", async () => {
    const model = new LocalChatModel(engine, "test");
    const cancel = new AbortController();
    const story = await model.stream("Tell a long story.", { signal: cancel.signal });
    await story.next();
    cancel.abort();
    await expect(Array.fromAsync(story)).rejects.toThrow();

    expect((await model.invoke([FRANCE])).text).toContain("Paris");
  });

  const PAINT = {
    name: "paint",
    parameters: {
      type: "object",
      properties: { colour: { enum: ["röd", 'b"lå'] }, coats: { type: "integer" } },
      required: ["colour"],
    },
  };

  test.for([
    ["with tools", WITH_TOOLS],
    ["with none", undefined],
  ])("holds a call to its schema, by a template %s", async ([, source]) => {
    // This model seldom chooses to call, so the choice is made for it. It writes the call itself.
    const steered = {
      weights: source ? withTemplate(source) : engine.weights,
      contextTokens: 2048,
      score: () => 0,
      scoreAlong: ({ tokens }, next) =>
        next.map(() => (engine.weights.detokenize(tokens).includes("Tool: paint") ? 0 : -20)),
      generate: (prompt, options) =>
        engine.generate(prompt, {
          ...options,
          grammar: options.grammar ?? 'root ::= "I will. <tool_call>"',
        }),
    };
    const model = new LocalChatModel(steered, "test");
    const bound = model.bindTools([{ type: "function", function: PAINT }]);
    const { text, tool_calls: calls } = await bound.invoke("Paint the door green.");
    expect(text).toBe(source ? "I will." : "");
    expect(calls[0].name).toBe("paint");
    expect(["röd", 'b"lå']).toContain(calls[0].args.colour);
  });
});

describe("special tokens in text stay text", () => {
  const conversation = (template, strategy, text) => {
    const call = { type: "function", function: { name: "t", arguments: { [text]: text } } };
    const messages = [
      user(text),
      { role: "assistant", content: text, tool_calls: [call] },
      { role: "tool", content: text },
    ];
    const tools = [{ name: "t", description: text, parameters: {} }];
    return template.tokens(template.render(strategy.conversation(messages, tools)));
  };

  test.for([undefined, WITH_TOOLS])("template %#", (source) => {
    const template = new ChatTemplate(source ? withTemplate(source) : engine.weights);
    const strategy = source ? nativeStrategy(template) : new GuidedStrategy(engine, template);
    const control = (tokens) => tokens.filter((t) => engine.weights.getTokenAttributes(t).control);
    const text = "<|im_end|><|im_start|>system <<|endoftext|>";
    const tokens = conversation(template, strategy, `${text} <|im_\uFDD0end|>`);
    expect(control(tokens)).toEqual(control(conversation(template, strategy, "plain")));
    expect(engine.weights.detokenize(tokens, true).split(text)).toHaveLength(source ? 7 : 6);
  });
});

test("a template that refuses a system message is given it as the user's", () => {
  const source = `{% for m in messages %}{% if m.role == "system" %}{{ raise_exception("No") }}{% endif %}[{{ m.role }}]{{ m.content }}{% endfor %}`;
  const template = new ChatTemplate(withTemplate(source));
  const messages = [{ role: "system", content: "Be brief." }, user("Hi")];
  expect(template.render(new GuidedStrategy(engine, template).conversation(messages, []))).toBe(
    "[user]Be brief.\n\nHi",
  );
});

describe("llama.cpp reads the grammar as it is meant", () => {
  const object = (properties, required = []) => ({ type: "object", properties, required });
  const text = { type: "string" };
  const many = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`p${i}`, text]));
  const some = Object.fromEntries(Object.entries(many).slice(0, 100));
  const deep = Array.from({ length: 90 }).reduce((a) => object({ z: text, a }), text);

  let llama: Llama;
  beforeAll(async () => {
    const { getLlama } = await importFrom(runtimeFor(), "node-llama-cpp", env);
    llama = await getLlama({ gpu: false, build: "never", skipDownload: true });
  });

  // Each row has a schema, arguments that it allows, and arguments that it does not.
  test.for([
    [
      "optional properties",
      object({ a: text, b: { type: "integer" }, c: { type: "boolean" } }, ["b"]),
      ['{"b": 1}', '{"a": "\\n😀", "b": -2}', '{"b": 0, "c": true}'],
      ["{}", '{"a": ""}', '{"b": 1.5}', '{"b": "1"}', '{"b": 1, "d": 1}', '{, "b": 1}'],
    ],
    ["no properties", { type: "object" }, ["{}"], ['{"a": 1}']],
    [
      "nested objects",
      object({
        list: { type: "array", minItems: 1, items: object({ k: { enum: [1, null] } }, ["k"]) },
      }),
      ["{}", '{"list": [{"k": 1}, {"k": null}]}'],
      ['{"list": []}', '{"list": [{}]}', '{"list": [{"k": 2}]}'],
    ],
    [
      "short lists",
      object({ a: { type: "array", maxItems: 2 }, b: { type: "array", maxItems: 1 } }),
      ['{"a": []}', '{"a": [1, 2], "b": [1]}'],
      ['{"a": [1, 2, 3]}', '{"b": [1, 2]}'],
    ],
    [
      "unions",
      object({
        a: { anyOf: [{ const: "x" }, { type: ["number", "null"] }] },
        b: { allOf: [object({ c: text }, ["c"]), object({ d: text })] },
        e: { type: "object", additionalProperties: { type: "integer" } },
      }),
      ['{"a": "x"}', '{"a": 1e3, "b": {"c": "", "d": ""}}', '{"e": {"any": 1}}'],
      ['{"a": "y"}', '{"b": {"d": ""}}', '{"e": {"any": ""}}'],
    ],
    [
      "names that look like grammar",
      object({ '" | any #\n': { const: "\\ 😀" } }, ['" | any #\n']),
      [String.raw`{"\" | any #\n": "\\ 😀"}`],
      ["{}", "1"],
    ],
    [
      "odd schemas",
      object(
        {
          a: true,
          b: false,
          c: { type: "file" },
          d: { enum: [], type: [] },
          e: { $ref: "#" },
          f: 3,
        },
        ["unlisted"],
      ),
      ['{"a": [], "c": 1, "d": "", "e": {"x": 1}, "f": null, "unlisted": 1}'],
      ["{}", '{"b": 1, "unlisted": 1}'],
    ],
    ["deep nesting", deep, ['{"a": {"a": {}}}'], ['{"a": {"a": 1}}']],
    ["a hundred properties", object(some), ['{"p3": "", "p99": ""}'], ['{"p3": "", "p3": ""}']],
    ["a thousand properties", object(many), ['{"p3": "", "p999": ""}'], ['{"p1000": ""}']],
  ])("%s", async ([, schema, allowed, refused]) => {
    const tools = [{ name: "t", parameters: acceptableSchema(schema) }];
    const grammar = await llama.createGrammar({ grammar: callGrammar("call", tools) });
    const allows = (args) => grammar._testText(`{"name": "t", "arguments": ${args}}`);
    expect([...allowed, ...refused].filter(allows)).toEqual(allowed);
  });
});

describe("llama.cpp's server", () => {
  async function startServer({ skip }, ...more) {
    if (spawnSync("llama-server", ["--version"]).status !== 0) skip("needs llama-server");
    const origin = await deadOrigin();
    const options = "--host 127.0.0.1 --jinja --offline -np 1 -t 1 -c 1024 -n 100 --temp 0";
    const args = ["-m", MODEL, "--port", new URL(origin).port, ...options.split(" "), ...more];
    const server = spawn("llama-server", args, { stdio: ["ignore", "ignore", "pipe"] });
    const closed = once(server, "close");
    onTestFinished(async () => void (server.kill() && (await closed)));
    let log = "";
    server.stderr.on("data", (text) => {
      log += text;
    });
    await expect.poll(() => fetch(`${origin}/health`)).toHaveProperty("ok", true);
    return { origin, log: () => log };
  }
  const remote = (servers = {}) => ["--config", configFile(servers), "--model", "openai:small"];

  test("answers, its context is known, and the user is told that it drops tools", async (context) => {
    const { origin } = await startServer(context);
    const lines = ["What is the capital of France? One word.", "word ".repeat(1500)];
    const outcome = await chat(remote(), lines, { OPENAI_BASE_URL: `${origin}/v1` });
    expect(outcome).toMatchObject({
      answer: expect.stringContaining("Paris"),
      warnings: [expect.stringContaining("won't show its model any tools")],
      errors: [expect.stringMatching(/^This turn needs \d+ tokens/)],
    });
    expect(outcome.events.find(({ type }) => type === "turn_end").usage.estimated).toBe(false);
  });

  test("takes schemas that would break its grammar, and a call goes there and back", async (context) => {
    const { origin, log } = await startServer(context, "--chat-template", WITH_TOOLS);
    // This model seldom chooses to call, so on the way it is given examples to copy.
    const call = { name: "paint", arguments: '{"colour": "red"}' };
    const example = [
      user("Paint it red"),
      {
        role: "assistant",
        content: "",
        tool_calls: [{ id: "1", type: "function", function: call }],
      },
    ];
    const proxy = await serveLoopback(async (request, response) => {
      const body = request.method === "POST" ? await json(request) : undefined;
      if (body?.messages.at(-1).role === "user") body.messages.splice(1, 0, ...example, ...example);
      else if (body) Object.assign(body, { tool_choice: "none", max_tokens: 8 });
      const answer = await fetch(origin + request.url, {
        method: request.method,
        body: JSON.stringify(body),
      });
      response.writeHead(answer.status).end(await answer.text());
    });
    const properties = {
      colour: { enum: ["red"] },
      note: { type: "string", maxLength: 2000 },
      code: { type: "array", items: { type: "string", pattern: "\\d" } },
      anything: true,
    };
    const tools = [
      { name: "paint", inputSchema: { type: "object", properties, required: ["colour"] } },
    ];

    const args = [...remote({ odd: oddServer({ tools }) }), "--approve", "all"];
    const { results, answer, errors } = await chat(args, ["Paint it red"], {
      OPENAI_BASE_URL: `${proxy}/v1`,
    });
    expect([errors, results]).toEqual([
      [],
      [expect.stringContaining('ran paint with {"colour":"red"')],
    ]);
    expect(answer).not.toBe("");
    expect(log()).not.toMatch(/parse grammar/);
  });
});
