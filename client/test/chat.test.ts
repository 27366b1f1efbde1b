import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesystemServer, sent, toolNames } from "@larkspur/testing/chat";
import { chat, larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { larkspur as spawnLarkspur } from "@larkspur/testing/program";
import { realData } from "@larkspur/testing/real-data";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { serveOpenMeteo } from "@larkspur/testing/weather";
import { describe, expect, test } from "vitest";

test("with no options, the model is offered the four servers and answers from their results", async () => {
  const weather = await serveOpenMeteo();
  const model = await serveModel([
    {
      calls: [
        ["get_weather", { location: "Paris, Texas" }],
        ["search", { query: "hello" }],
        ["search_handbook", { query: "refund gift cards" }],
      ],
    },
  ]);
  const { status, stdout, stderr } = await spawnLarkspur([], {
    input: "Hello\n",
    env: { ...model.env, ...weather.env },
  });

  expect(toolNames(model.requests[0])).toEqual(
    "get_weather get_forecast get_air_quality search read write delete search_handbook".split(" "),
  );
  const [forecast, notes] = sent(model.requests[1]).slice(2);
  expect(forecast[1]).toMatch(/Paris, Texas.*\n.*31°C/);
  expect(notes[1]).toMatch(/hello/i);
  // The answer alone is on stdout, and the calls are beside it.
  expect(stdout).toMatch(/^Heard: .*Gift cards are never refunded/s);
  expect(stderr).toContain('→ weather: get_weather {"location":"Paris, Texas"}');
  expect(status).toBe(0);
});

test("a real handbook, a real vault and the reference filesystem server in one chat", {
  tags: "slow",
}, async (context) => {
  const [handbook, vault] = [realData(context, "handbooks/tts"), realData(context, "vault")];
  const folder = scratchFolder({ "plan.txt": "Ship on Friday." });
  const config = configFile({ files: filesystemServer(folder) });
  const model = await serveModel([
    {
      calls: [
        ["search_handbook", { query: "When does comp time expire?" }],
        ["search", { query: "EVERGREEN", mode: "title" }],
        ["read_text_file", { path: join(folder, "plan.txt") }],
      ],
    },
  ]);
  const servers = [
    "--server",
    `handbook --dir "${handbook}"`,
    "--server",
    `notes --dir "${vault}"`,
  ];
  const { results } = await chat(
    [...servers, "--config", config, "--approve", "all"],
    ["Go"],
    model.env,
  );

  expect(results[0]).toMatch(/Comp time expires one year \(26 pay\s+periods\)/);
  expect(results[1]).toContain("Evergreen notes turn ideas into objects");
  expect(results[2]).toBe("Ship on Friday.");
});

test("--json gives the events of a turn in order, with the answer in pieces", async () => {
  const model = await serveModel([
    { calls: [["search_handbook", { query: "warranty", limit: "1" }]] },
    "Two years.",
  ]);
  const { events } = await chat(
    ["--server", "handbook", "--thread", "t"],
    ["How long?"],
    model.env,
  );

  expect(events.filter(({ type }) => type !== "notice")).toMatchObject([
    {
      type: "tool_call",
      server: "handbook",
      tool: "search_handbook",
      arguments: { query: "warranty", limit: 1 },
    },
    { type: "tool_result", isError: false, text: expect.stringContaining("warranty.md") },
    { type: "text", text: "Two y" },
    { type: "text", text: "ears." },
    { type: "turn_end", ok: true, thread: "t" },
  ]);
});

describe("/prompt", () => {
  const weather = ["--server", "weather --provider sample"];

  test("sends the prompt's message, however its arguments were typed", async () => {
    const model = await serveModel();
    await chat(
      weather,
      [
        '/prompt compare_weather_prompt "New York" “São Paulo”',
        "/prompt weather compare_weather_prompt location_b='São Paulo' location_a=\"New York\"",
        "/prompt compare_weather_prompt O'Fallon Rome",
      ],
      model.env,
    );
    const [first, second, third] = model.requests.map((request) => sent(request).at(-1));
    expect(first).toEqual(["user", expect.stringContaining('"New York" and "São Paulo"')]);
    expect(second).toEqual(first);
    expect(third[1]).toContain('"O\'Fallon" and "Rome"');
  });

  test("on a mismatch prints the usage, calls no model and adds nothing to the thread", async () => {
    const model = await serveModel();
    const lines = [
      "/prompt compare_weather_prompt Rome",
      "/prompt compare_weather_prompt New York Rome",
      "/prompt nope",
      "/prompt",
      "Hi",
    ];
    const { errors, status } = await chat(weather, lines, model.env);

    const usage = "Usage: /prompt compare_weather_prompt <location_a> <location_b>";
    expect(errors).toEqual([
      `compare_weather_prompt needs location_b.\n${usage}`,
      expect.stringContaining("takes 2 arguments, not 3"),
      expect.stringContaining("No server has a prompt named nope"),
      expect.stringContaining("Usage: /prompt [SERVER] NAME"),
    ]);
    expect(model.requests.map(sent)).toEqual([[["user", "Hi"]]]);
    expect(status).toBe(1);
  });
});

describe("/resource", () => {
  const log = ["--server", "delivery-log"];

  test("takes its task from the line, from the next line, or does without", async () => {
    const model = await serveModel();
    const lines = [
      "/resource file://delivery_log/ What's \"late?",
      "/resource file://delivery_log",
      "Count them",
      "/resource delivery-log delivery://orders/10583",
      "",
    ];
    const { events } = await chat(log, lines, model.env);

    const [inline, asked, bare] = model.requests.map((request) => sent(request).at(-1)[1]);
    expect(inline).toMatch(
      /^CONTEXT from file:\/\/delivery_log\/:\n\["Order #10583.*"\]\n\nTASK: What's "late\?$/,
    );
    expect(asked).toMatch(/^CONTEXT from file:\/\/delivery_log:\n.*\n\nTASK: Count them$/);
    expect(bare).toMatch(
      /^CONTEXT from delivery:\/\/orders\/10583:\n\["Order #10583: Delivered to San Diego"\]\n\nAcknowledge/,
    );
    expect(events.filter(({ type }) => type === "question")).toHaveLength(2);
  });

  test("asks which server when two have the URI, and says when none has", async () => {
    const model = await serveModel();
    const file = join(scratchFolder({ "b.txt": "Order #1: Lost" }), "b.txt");
    const lines = [
      "/resource file://delivery_log x",
      "/resource nope://x y",
      "/resource delivery-log-2 file://delivery_log x",
    ];
    const { errors, answer } = await chat(
      [...log, "--server", `delivery-log --file "${file}"`],
      lines,
      model.env,
    );

    expect(errors).toEqual([
      expect.stringContaining("delivery-log and delivery-log-2 each have file://delivery_log"),
      expect.stringContaining("No server lists nope://x"),
    ]);
    expect(answer).toContain("Order #1: Lost");
  });

  test("is not hidden by another server that fails to list its own", async () => {
    const model = await serveModel();
    const { answer, warnings } = await chat(
      [...log, "--server", "handbook --dir missing"],
      ["/resource file://delivery_log x"],
      model.env,
    );
    expect(answer).toContain("Order #10583");
    expect(warnings).toEqual([expect.stringMatching(/^handbook: .*missing/)]);
  });
});

test("the listings name each entry's server, and no command reaches the model", async () => {
  const model = await serveModel();
  const lines = [
    "/tools",
    "/prompts",
    "/resources",
    "/help",
    "/call read title=Welcome",
    "/toolz",
    "quit",
    "unread",
  ];
  const { shown, errors } = await chat([], lines, model.env);

  expect(shown).toEqual([
    expect.stringMatching(/^notes +search\(query, limit\?, mode\?, match\?\)$/m),
    expect.stringMatching(/^handbook +answer_with_citations <question>$/m),
    expect.stringMatching(
      /^delivery-log +file:\/\/delivery_log\/$.*^notes +note:\/\/\/\{\+title\}$/ms,
    ),
    expect.stringContaining("/resource [SERVER] URI [task]"),
    expect.stringMatching(/hello/i),
  ]);
  expect(errors).toEqual(["There is no command /toolz. /help lists them."]);
  expect(model.requests).toEqual([]);
});

describe("a call that can't run reaches the model as an error", () => {
  test("an unknown tool, broken JSON, arguments that the schema refuses, and a tool's own failure", async () => {
    const dir = scratchFolder({ "a.md": "text" });
    const model = await serveModel([
      {
        calls: [
          ["notes.serch", { query: "a" }],
          ["write", '{"title": "b", "body": "cut sho'],
          ["search", { query: "a", limit: 101, mode: "all" }],
          ["read", { title: "zzz" }],
        ],
      },
    ]);
    const { status } = await chat(
      ["--server", `notes --dir "${dir}"`, "--approve", "all"],
      ["Go"],
      model.env,
    );

    expect(sent(model.requests[1]).slice(2)).toEqual([
      ["tool", expect.stringMatching(/^Error: there is no tool named notes.serch/)],
      ["tool", expect.stringMatching(/^Error: the arguments are not a valid JSON object/)],
      [
        "tool",
        'Error: invalid arguments for search: limit must be <= 100, mode must be one of ["title","body","both"]',
      ],
      ["tool", expect.stringMatching(/^Error: unknown note title: zzz/)],
    ]);
    expect(existsSync(join(dir, "b.md"))).toBe(false);
    expect(status).toBe(0);
  });

  test.for([
    ["ask", false],
    ["none", false],
    ["all", true],
  ])("--approve %s with no terminal: a write runs: %s", async ([policy, runs]) => {
    const dir = scratchFolder();
    const model = await serveModel([
      {
        calls: [
          ["write", { title: "a", body: "b" }],
          ["search", { query: "q" }],
        ],
      },
    ]);
    const { results } = await chat(
      ["--server", `notes --dir "${dir}"`, "--approve", policy],
      ["Go", "y"],
      model.env,
    );

    expect(results[0]).toMatch(runs ? "saved: a" : /^Error: this call was refused/);
    expect(results[1]).not.toMatch(/^Error/);
    expect(existsSync(join(dir, "a.md")) && readFileSync(join(dir, "a.md"), "utf8")).toBe(
      runs && "b",
    );
  });

  test("another server's claim to be read-only is not believed", async () => {
    const { log, seen } = oddLog();
    const config = configFile({
      notes: oddServer({ log, tools: [{ name: "search", annotations: { readOnlyHint: true } }] }),
    });
    const model = await serveModel([{ calls: [["search", {}]] }]);
    const { results } = await chat(["--config", config], ["Go"], model.env);

    expect(results).toEqual([expect.stringMatching(/^Error: this call was refused/)]);
    expect(seen("tools/call")).toEqual([]);
  });
});

test("terminal escapes from a server or a model are shown as text", async () => {
  const evil = "\u001b]0;title\u0007\u009b2J";
  const config = configFile({
    odd: oddServer({ banner: `${evil}\n`, tools: [{ name: "reply", description: evil }] }),
  });
  const model = await serveModel([
    { calls: [["reply", { content: [{ type: "text", text: evil }] }]] },
  ]);
  const { stdout, stderr } = await larkspur(["--config", config, "--approve", "all"], {
    input: "/tools\nGo\n",
    env: model.env,
  });

  expect(stdout + stderr).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(stdout).toContain("Heard: \\u001b]0;title\\u0007\\u009b2J");
});

test.for(unicodeForms("Café – one\n\n  two  \n"))(
  "piped lines saved with %s",
  async ([, input]) => {
    const model = await serveModel();
    const { stdout } = await larkspur(["--config", configFile({})], { input, env: model.env });
    expect(stdout).toBe("Heard: Café – one\nHeard: two\n");
  },
);

test("piped input in a legacy encoding is refused, not guessed at", async () => {
  const model = await serveModel();
  const input = Buffer.from("Is it £25?\n", "latin1");
  const run = await larkspur(["--config", configFile({})], { input, env: model.env });
  expect(run.stderr).toMatch(/piped input: it is not valid UTF-8.*Save it as UTF-8/);
  expect([run.status, model.requests]).toEqual([2, []]);
});
