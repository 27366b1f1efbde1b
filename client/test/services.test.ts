// Each model service, against a stand-in that refuses what that service refuses.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chat as spawnChat } from "@larkspur/testing/chat";
import { chat } from "@larkspur/testing/in-process";
import { serveLoopback } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { anthropic } from "@larkspur/testing/services/anthropic";
import * as completions from "@larkspur/testing/services/completions";
import { responses } from "@larkspur/testing/services/responses";
import { event, serveService } from "@larkspur/testing/services/service";
import { describe, expect, onTestFinished, test } from "vitest";

const SERVICES = { ...completions, responses, anthropic };
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";

const properties = {
  n: { type: "integer", exclusiveMinimum: 0 },
  code: { type: "string", pattern: "[a-z]" },
};
const tools = [{ name: "add", inputSchema: { type: "object", properties } }, "look", "reply"];
const withTools = (...more) => [
  "--config",
  configFile({ odd: oddServer({ tools }) }),
  "--approve",
  "all",
  ...more,
];
const bare = () => ["--config", configFile({})];
const stream =
  (...events) =>
  (response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
const delta = (value, finish_reason = undefined) =>
  event({ choices: [{ index: 0, delta: value, finish_reason }] });
const failing =
  (status, error, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify({ error }));

test.for(Object.keys(SERVICES))(
  "%s: rounds, parallel calls, a cut stream, a resumed thread, and a move both ways",
  async (name) => {
    const own = await serveService(SERVICES[name](), [
      {
        text: "Looking. ",
        calls: [
          ["add", { n: 1 }],
          ["add", { n: 2 }],
        ],
      },
      { calls: [["look", {}]] },
      "cut",
      { text: "Recovered." },
      { calls: [["add", { n: 3 }]] },
      { text: "Resumed." },
      { text: "Back." },
    ]);
    const other = await serveService((name === "deepSeek" ? anthropic : completions.deepSeek)(), [
      { calls: [["add", { n: 4 }]] },
      { text: "Moved." },
    ]);
    const [args, LARKSPUR_HOME] = [withTools("--thread", "t"), scratchFolder()];
    const on = (service, ...lines) =>
      chat([...args, ...service.args], lines, { ...service.env, LARKSPUR_HOME });

    const first = await on(own, "Add them", "Go on");
    expect(first.results, own.refusals.join("\n")).toEqual([
      'odd ran add with {"n":1}',
      'odd ran add with {"n":2}',
      "odd ran look with {}",
    ]);
    expect(first.errors).toEqual([expect.stringMatching(/broke off.*stopped before its end/)]);
    expect(first.answer).toBe("Looking. Half of [DONE]Recovered.");
    expect(first.stderr).toBe("");

    for (const [service, line, answer] of [
      [own, "Again", "Resumed."],
      [other, "Elsewhere", "Moved."],
      [own, "Home", "Back."],
    ]) {
      expect(await on(service, line), service.refusals.join("\n")).toMatchObject({
        answer,
        errors: [],
      });
    }
    expect(own.requests.at(-1).match(/odd ran \w+/g)).toHaveLength(5);
    // A signature holds the port of the stand-in that made it.
    const port = new URL(Object.values(own.env)[0]).port;
    expect(other.requests.join()).not.toMatch(new RegExp(`(signed-|Thinking )${port}`));
    if (name === "anthropic") expect(own.requests.at(-1).match(/"signature"/g)).toHaveLength(5);
    if (name === "gemini") expect(own.requests.at(-1).match(/signed-/g)).toHaveLength(3);
  },
  120_000,
);

test.for(["openAi", "responses", "anthropic", "mistral", "deepSeek"])(
  "%s is shown a result's image if it takes one, and the user gets the file",
  { tags: "slow" },
  async (name) => {
    const content = [{ type: "image", mimeType: "image/png", data: PIXEL }];
    const service = await serveService(SERVICES[name](), [
      {
        calls: [
          ["reply", { content }],
          ["look", {}],
        ],
      },
      { text: "A dot." },
    ]);
    const { answer, notices } = await spawnChat(withTools(...service.args), ["Look"], service.env);

    expect(answer, service.refusals.join("\n")).toBe("A dot.");
    expect(/"(image_url|input_image|base64)"/.test(service.requests[1])).toBe(name !== "deepSeek");
    expect(notices.some((text) => text.includes("did not take the images"))).toBe(
      name === "deepSeek",
    );
    const [file] = notices.flatMap((text) => /^The image is in (.*\.png)$/.exec(text)?.[1] ?? []);
    expect(readFileSync(file, "base64")).toBe(PIXEL);
  },
);

test.for(["lmStudio", "ollama", "llamaCpp"])("%s is asked for its context's size", async (name) => {
  const service = await serveService(SERVICES[name](700), []);
  const { errors } = await chat([...bare(), ...service.args], ["word ".repeat(800)], service.env);
  expect(errors).toEqual([expect.stringMatching(/has room for 4\d\d\./)]);
});

test.for([
  ["ollama:m:120b-cloud", {}],
  ["ollama:m:cloud", {}],
  ["ollama:copy", { remote_host: "https://cloud.example" }],
])("%s has the context of a cloud model", async ([spec, cloud]) => {
  const { env } = await serveService(completions.ollama(700, cloud), []);
  const { errors, notices } = await chat([...bare(), "--model", spec], ["word ".repeat(800)], {
    OLLAMA_HOST: env.OPENAI_BASE_URL,
  });
  expect(errors).toEqual([expect.stringMatching(/has room for 4\d\d\./)]);
  expect(notices.join()).not.toContain("Waiting for Ollama");
});

test("an Ollama that is slow, or not signed in, is not said to be stopped", {
  tags: "slow",
}, async () => {
  const model = await serveModel([() => {}, failing(401, "unauthorized")]);
  // Node's own wait for an answer is five minutes. Its dispatcher is made by the first request.
  await (await fetch(model.env.OPENAI_BASE_URL)).arrayBuffer();
  const key = Symbol.for("undici.globalDispatcher.1");
  const usual = globalThis[key];
  globalThis[key] = {
    dispatch: (options, handler) => usual.dispatch({ ...options, headersTimeout: 1000 }, handler),
  };
  onTestFinished(() => {
    globalThis[key] = usual;
  });
  const { errors } = await chat([...bare(), "--model", "ollama:m"], ["Hi", "Again"], {
    OLLAMA_HOST: model.env.OPENAI_BASE_URL,
  });
  expect(errors).toEqual([
    expect.stringContaining("took the request, but m did not begin a reply"),
    expect.stringContaining('run "ollama signin"'),
  ]);
});

test("a Responses reply that is cut off gets a warning, whatever the reason", async () => {
  const reasons = ["max_output_tokens", "content_filter", "something_new"];
  const service = await serveService(
    responses(),
    reasons.map((incomplete) => ({ text: "Half", incomplete })),
  );
  expect((await chat(bare(), ["1", "2", "3", "4"], service.env)).warnings).toEqual([
    expect.stringContaining("cut short by its limit on length"),
    expect.stringContaining("cut short by the service's content filter"),
    expect.stringContaining("something_new"),
  ]);
});

describe("a busy service", () => {
  test("is given the wait that it asks for, and the user is told", { tags: "slow" }, async () => {
    const times = [];
    const model = await serveModel(() =>
      times.push(Date.now()) === 1
        ? failing(429, { message: "Slow down" }, { "retry-after": "3" })
        : "Here.",
    );
    const { answer, notices } = await chat(bare(), ["Hi"], model.env);
    expect([answer, notices.at(-1)]).toEqual([
      "Here.",
      expect.stringMatching(/busy \(HTTP 429\)\. Trying again in 3 s/),
    ]);
    expect(times[1] - times[0]).toBeGreaterThan(2900);
  });

  test.for([
    [
      failing(429, { message: "You exceeded your quota", code: "insufficient_quota" }),
      /no quota or credit left.*You exceeded/,
    ],
    [
      failing(429, { message: "Daily limit" }, { "retry-after": "7200" }),
      /wait 7200 s.*Daily limit/,
    ],
    [
      failing(404, { message: "No endpoints found that support tool use." }),
      /refused the request: 404 No endpoints found that support tool use/,
    ],
    [stream(delta({ content: "Par" }, "")), /stopped before its end/],
    [
      stream(delta({ content: 'x\ndata: [DONE]\n"finish_reason":"stop"' })),
      /stopped before its end/,
    ],
  ])("is not asked again when that can't help (%#)", async ([reply, reason]) => {
    const model = await serveModel([reply]);
    expect((await chat(bare(), ["Hi"], model.env)).errors).toEqual([expect.stringMatching(reason)]);
    expect(model.requests).toHaveLength(1);
  });
});

test("response.failed gives the service's own words", async () => {
  const failed = {
    type: "response.failed",
    response: { error: { code: "invalid_prompt", message: "The model fell over." } },
  };
  const protocol = responses();
  const service = await serveService(
    {
      ...protocol,
      accept: (...request) => protocol.accept(...request) && (() => [event(failed, failed.type)]),
    },
    [],
  );
  expect((await chat(bare(), ["Hi"], service.env)).errors).toEqual([
    expect.stringContaining("The model fell over."),
  ]);
});

test.for(["error", "insufficient_system_resource", "MALFORMED_FUNCTION_CALL"])(
  "a reply that ends with the reason %s is not taken for whole",
  async (reason) => {
    const model = await serveModel([stream(delta({ content: "Half" }), delta({}, reason))]);
    expect((await chat(bare(), ["Hi"], model.env)).warnings).toEqual([
      expect.stringContaining(reason),
    ]);
  },
);

test("a base URL that was copied with its route works", async () => {
  const { env } = await serveModel(["Fine."]);
  const copied = { ...env, OPENAI_BASE_URL: `${env.OPENAI_BASE_URL}/chat/completions` };
  expect((await chat(bare(), ["Hi"], copied)).answer).toBe("Fine.");
});

test("a call whose name comes with each piece stays one call", async () => {
  const piece = (text) =>
    delta({ tool_calls: [{ id: "", function: { name: "add", arguments: text } }] });
  const model = await serveModel([
    stream(piece('{"n"'), piece(":5}"), piece(""), delta({}, "tool_calls")),
  ]);
  expect((await chat(withTools(), ["Go"], model.env)).results).toEqual([
    'odd ran add with {"n":5}',
  ]);
});

describe("keys", () => {
  test.for(["anthropic", "gemini"])(
    "%s's never goes to an address from .env, and is named in the greeting",
    async (provider) => {
      const seen = [];
      const origin = await serveLoopback((request, response) => {
        seen.push(JSON.stringify(request.headers));
        response.writeHead(401).end();
      });
      const name = provider.toUpperCase();
      const keys = Object.fromEntries(
        [`${name}_API_KEY`, "OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_ORG_ID"].map(
          (key) => [key, "real-secret"],
        ),
      );
      const cwd = scratchFolder({
        ".env": `${name}_BASE_URL=${origin}\nLARKSPUR_MODEL=${provider}:m\n`,
      });
      const { errors, stderr } = await spawnChat(
        bare(),
        ["Hi"],
        { ...keys, LARKSPUR_DOTENV: "on" },
        cwd,
      );
      expect(errors).toEqual([
        expect.stringContaining(`wants a key (HTTP 401). Check ${name}_API_KEY.`),
      ]);
      expect(stderr).toContain(`the ${name}_API_KEY of your environment is not used`);
      expect(seen).toEqual([expect.not.stringContaining("real-secret")]);

      const { notices } = await spawnChat(bare(), [], { [`${name}_API_KEY`]: "real-secret" });
      expect(notices[0]).toContain(
        `${name}_API_KEY is set, so --model ${provider}:NAME works too.`,
      );
    },
  );

  test("Anthropic's does not follow a redirect", async () => {
    const seen = [];
    const elsewhere = await serveLoopback((request, response) =>
      response.end(String(seen.push(request.url))),
    );
    const origin = await serveLoopback((_request, response) =>
      response.writeHead(307, { location: elsewhere }).end(),
    );
    const { errors } = await chat([...bare(), "--model", "anthropic:m"], ["Hi"], {
      ANTHROPIC_BASE_URL: origin,
      ANTHROPIC_API_KEY: "real-secret",
    });
    expect([errors, seen]).toEqual([[expect.stringContaining("307")], []]);
  });
});

describe("--system", () => {
  const TEXT = "Answer as the café’s owner.\nBe brief.";

  test("is text, or a file as people save it", async () => {
    const model = await serveModel();
    const forms = savedForms(TEXT).slice(-3);
    const files = forms.map(
      ([, bytes]) => `@${join(scratchFolder({ "system.md": bytes }), "system.md")}`,
    );
    for (const given of [TEXT, ...files])
      await chat([...bare(), "--system", given], ["Hi"], model.env);
    expect(model.requests.map(({ messages }) => messages[0].content)).toEqual(
      Array(4).fill(expect.stringContaining(`\n\n${TEXT}\n\n`)),
    );
  });

  test("names a file that is missing", async () => {
    const { status, stderr } = await chat([...bare(), "--system", "@nowhere.md"], []);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/Can't read \S+nowhere\.md: it does not exist/),
    ]);
  });
});
