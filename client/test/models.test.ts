import { join } from "node:path";
import { sent, chat as spawnChat } from "@larkspur/testing/chat";
import { chat } from "@larkspur/testing/in-process";
import { deadOrigin } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { larkspur } from "@larkspur/testing/program";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";

const noServers = () => ["--config", configFile({})];

describe("a model that fails gives one line, and leaves the thread usable", () => {
  test("a wrong key, which is never shown", async () => {
    const model = await serveModel();
    const env = { ...model.env, LARKSPUR_HOME: scratchFolder() };
    const args = [...noServers(), "--thread", "t"];

    const wrong = await spawnChat(args, ["First"], { ...env, OPENAI_API_KEY: "sk-wrong-secret" });
    expect(wrong.errors).toEqual([
      expect.stringMatching(/^\S+ rejected the key \(HTTP 401\)\. Check OPENAI_API_KEY\.$/),
    ]);
    expect(wrong.stdout + wrong.stderr).not.toContain("wrong-secret");
    expect(wrong.status).toBe(1);

    expect((await spawnChat(args, ["Second"], env)).status).toBe(0);
    expect(sent(model.requests[0])).toEqual([
      ["user", "First"],
      ["user", "Second"],
    ]);
  });

  test.for([
    ["openai:m", (origin) => ({ OPENAI_BASE_URL: `${origin}/v1` }), "OPENAI_BASE_URL"],
    ["ollama:m", (origin) => ({ OLLAMA_HOST: origin }), "ollama serve"],
  ])("%s that can't be reached", async ([spec, envFor, fix]) => {
    const { errors } = await chat(
      [...noServers(), "--model", spec],
      ["Hi"],
      envFor(await deadOrigin()),
    );
    expect(errors).toEqual([
      expect.stringMatching(/^Can't reach the model at 127\S+ \(ECONNREFUSED\)\. .*$/),
    ]);
    expect(errors[0]).toContain(fix);
  });

  test("an unknown model, a refusal that quotes the key, an empty reply and one that breaks off", async () => {
    const model = await serveModel([
      { status: 404, message: "no such model" },
      { status: 400, message: "bad\nrequest from sk-loopback-0123456789abcdef" },
      "",
      (response) => {
        response.writeHead(200, { "content-type": "text/event-stream" });
        response.write(
          'data: {"choices":[{"delta":{"role":"assistant","content":"Hal"}}]}\n\n',
          () => response.destroy(),
        );
      },
    ]);
    const { errors, answer } = await chat(
      [...noServers(), "--model", "openai:m"],
      ["1", "2", "3", "4", "5"],
      model.env,
    );
    expect(errors).toEqual([
      expect.stringContaining("has no model m"),
      expect.stringMatching(/refused the request: 400 bad request from \[key\]$/),
      expect.stringContaining("reply was empty"),
      expect.stringContaining("broke off"),
    ]);
    expect(answer).toMatch(/Heard: 5$/);
  });
});

test("a busy service is tried again", async () => {
  const model = await serveModel([{ status: 503, message: "busy" }]);
  expect((await chat(noServers(), ["Hi"], model.env)).answer).toBe("Heard: Hi");
});

test("ollama gets the whole model name, and never OpenAI's key", async () => {
  const model = await serveModel();
  const env = {
    OPENAI_API_KEY: "sk-private",
    OLLAMA_HOST: new URL(model.env.OPENAI_BASE_URL).host,
  };
  const { answer } = await chat([...noServers(), "--model", "ollama:qwen3:4b"], ["Hi"], env);

  expect(answer).toBe("Heard: Hi");
  expect(model.requests).toMatchObject([{ model: "qwen3:4b", authorization: undefined }]);
});

test("in manual the user plays the model", async () => {
  const input =
    'Can gift cards be refunded?\nsearch_handbook {"query": "gift cards"}\nsearch_handbook query=warranty limit=1\nNo.\n';
  const { stdout, stderr, status } = await larkspur(["--server", "handbook", "--model", "manual"], {
    input,
  });

  expect(stderr).toContain("manual (you play the model)");
  expect(stderr).toMatch(
    /search_handbook\(query, also\?, limit\?\).*user: Can gift cards be refunded\?/s,
  );
  expect(stderr).toMatch(/^tool: .*Gift cards are never refunded.*^tool: .*warranty\.md/ms);
  expect([stdout, status]).toEqual(["No.\n", 0]);
});

describe("script:", () => {
  const script =
    '[\n  {"calls": [{"tool": "greet", "arguments": {"to": "Zoë"}}]},\n  {"text": "Voilà"}\n]\n';
  const run = (content, lines) => {
    const config = configFile({ odd: oddServer({ tools: ["greet"] }) });
    const file = join(scratchFolder({ "s.json": content }), "s.json");
    return chat(["--config", config, "--approve", "all", "--model", `script:${file}`], lines);
  };

  test("is labelled as a replay, really runs its tools, and says when it has run out", async () => {
    const { notices, results, answer, errors } = await run(script, ["Go", "More"]);
    expect(notices[0]).toContain("a replay, not a model");
    expect([results, answer]).toEqual([['odd ran greet with {"to":"Zoë"}'], "Voilà"]);
    expect(errors).toEqual([expect.stringContaining("has no reply left")]);
  });

  test.for(unicodeForms(script).slice(3, 5))("saved with %s", async ([, bytes]) => {
    expect((await run(bytes, ["Go"])).answer).toBe("Voilà");
  });

  test("a wrong reply is named by its line", async () => {
    const { stderr, status } = await run('[\n{"text": "a"},\n{"txet": "b"}\n]', ["Go"]);
    expect(stderr).toMatch(/s\.json:3: a reply needs text or calls/);
    expect(status).toBe(2);
  });
});

describe(".env", () => {
  const folderWith = (variables) =>
    scratchFolder({
      ".env": Object.entries(variables)
        .map((pair) => pair.join("="))
        .join("\n"),
    });

  test("supplies what the environment lacks", async () => {
    const model = await serveModel();
    await chat(
      noServers(),
      ["Hi"],
      { OPENAI_MODEL: "real", LARKSPUR_DOTENV: "on" },
      folderWith({ ...model.env, OPENAI_MODEL: "saved" }),
    );
    expect(model.requests).toMatchObject([
      { model: "real", authorization: `Bearer ${model.env.OPENAI_API_KEY}` },
    ]);
  });

  test("can't send the environment's key to its own URL", async () => {
    const model = await serveModel();
    const cwd = folderWith({
      OPENAI_BASE_URL: model.env.OPENAI_BASE_URL,
      LARKSPUR_MODEL: "openai:m",
    });
    const { stderr } = await spawnChat(
      noServers(),
      ["Hi"],
      { OPENAI_API_KEY: model.env.OPENAI_API_KEY, LARKSPUR_DOTENV: "on" },
      cwd,
    );

    expect(model.requests).toMatchObject([{ authorization: undefined }]);
    expect(stderr).toContain("OPENAI_API_KEY of your environment is not used");
  });
});

test("a service's odd replies are read, or named for what they are", async () => {
  const stream =
    (...choices) =>
    (response) =>
      response.end(
        choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join(""),
      );
  const whole = (type, body) => (response) =>
    response.writeHead(200, { "content-type": type }).end(body);
  const model = await serveModel([
    stream({ delta: { content: "A refund unless" }, finish_reason: "length" }),
    stream({ delta: { content: " | half a wo" } }),
    stream({ delta: { refusal: " | I can't." }, finish_reason: "stop" }),
    whole(
      "application/json",
      JSON.stringify({ choices: [{ message: { content: " | In one piece." } }] }),
    ),
    whole("text/html", "<h1>Sign in</h1>"),
  ]);
  const { answer, warnings, errors } = await chat(
    noServers(),
    ["1", "2", "3", "4", "5"],
    model.env,
  );

  expect(answer).toBe("A refund unless | half a wo | I can't. | In one piece.");
  expect(warnings).toEqual([expect.stringContaining("cut short by its limit on length")]);
  expect(errors).toEqual([
    expect.stringContaining("stopped before its end"),
    expect.stringContaining("text/html that is no chat completion"),
  ]);
});

test("a placeholder is no key, and a slip at the model's prompt is asked again", async () => {
  const model = await serveModel();
  const env = { ...model.env, OPENAI_API_KEY: "{{OPENAI_API_KEY}}" };
  expect((await chat(noServers(), ["Hi"], env)).stderr).toContain("The local model needs");

  const { warnings, answer } = await chat(
    ["--server", "notes", "--model", "manual"],
    ["Hi", "search query=a b", "Hello."],
    env,
  );

  expect(warnings).toEqual([
    expect.stringContaining("placeholder"),
    expect.stringContaining('"b" is not key=value'),
  ]);
  expect([answer, model.requests]).toEqual(["Hello.", []]);
});
