// How each fixture is made with the released program. `make.ts` runs this file.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { serveArxiv } from "@larkspur/testing/arxiv";
import { serveModel } from "@larkspur/testing/model";
import { oddServer } from "@larkspur/testing/odd";
import { startPostgres } from "@larkspur/testing/postgres";
import { startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { browserAs, serveWithIssuer } from "@larkspur/testing/sign-in/guarded";
import { openTerminal } from "@larkspur/testing/terminal";
import { expect, onTestFinished, test } from "vitest";
import { PROBES, probe, usagesFrom } from "./interface.ts";
import {
  ELICITATION,
  fixture,
  historyIn,
  mailServer,
  printed,
  SHOP_CONFIG,
  shopServer,
  TOOLS,
} from "./releases.ts";

const { RELEASED_CLONE: clone, RELEASED_VERSION: version } = process.env;
const program = pathToFileURL(join(clone, "cli/launcher/larkspur.js"));
const run = (args: string[], options = {}) => printed(program, args, options);
const json = async (args: string[], options = {}) =>
  JSON.parse(await run([...args, "--json"], options));

/** A release is recorded whole or not at all, so what a test would skip for is an error here. */
const context = {
  skip(reason: string) {
    throw new Error(`Making the fixtures ${reason}.`);
  },
};

function save(path: string, content: Buffer | object) {
  const bytes = Buffer.isBuffer(content)
    ? content
    : Buffer.from(`${JSON.stringify(content, null, 1)}\n`);
  for (const local of [clone, import.meta.dirname, process.execPath, "larkspur-test-"])
    expect(bytes.includes(local), `${path} holds ${local}`).toBe(false);
  mkdirSync(dirname(fixture(version, path)), { recursive: true });
  writeFileSync(
    fixture(version, path),
    path.endsWith(".gz") ? gzipSync(bytes, { level: 9 }) : bytes,
  );
}

function saveDatabase(path: string, file: string) {
  expect(existsSync(`${file}-wal`), "a write-ahead log was left").toBe(false);
  save(path, readFileSync(file));
}

/** Some formats hold an absolute path. This one says nothing about who made the fixtures. */
function plainFolder(name: string) {
  const folder = `/tmp/larkspur-${name}`;
  mkdirSync(folder);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const PICTURE = {
  type: "image",
  mimeType: "image/png",
  data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
};

const send = (to: string) => ["send", { to }];

/** The calls with which the model answers a line. It answers anything else in words. */
const CALLS = {
  "Send two": [send("Ada"), send("Bo")],
  "Fail, please": [["reply", { isError: true, content: [{ type: "text", text: "Out of stock" }] }]],
  "Break the JSON": [["send", '{"to": "Ada']],
  "Space the JSON": [["send", '{ "to" :  "Zoë  Ng",\n  "kilos": 1.50 }']],
  "Give no arguments": [["reply", ""]],
  "Get it wrong": [
    ["missing", {}],
    ["send", {}],
    ["send", "[1]"],
  ],
  "Send to 東京 🌸": [send("東京 🌸")],
  "Show markup": [["reply", { content: [{ type: "text", text: "```\n<b>\u0000\u001b[2J" }] }]],
  "Look like LangChain": [["send", { to: "Cy", lc: 1, type: "constructor", id: ["a", "b"] }]],
  "Give structure": [["reply", { structuredContent: { parcels: 2 } }]],
  "Send one": [send("Ada")],
  "Fetch a lot": [["large", { bytes: 6000 }]],
  "Ask me": [["elicit", ELICITATION]],
  "Hang between two": [send("Ada"), ["hang", {}], send("Bo")],
  "Show a picture": [["reply", { content: [PICTURE] }]],
};

function reply({ messages }) {
  const { role, content } = messages.at(-1);
  if (role === "tool") return `Done, after ${messages.length - 1} messages.`;
  if (Array.isArray(content)) return "Seen.";
  if (!CALLS[content]) return `Heard: ${content.slice(0, 40)}`;
  return { text: content === "Send two" ? "Sending both." : "", calls: CALLS[content] };
}

async function makeThreads(store: string, home: string) {
  const model = await serveModel(reply);
  const env = { ...model.env, LARKSPUR_HOME: home };
  const { config, seen, calls } = mailServer();
  const flags = (name: string) => ["--store", store, "--thread", name, ...config];
  const all = ["--approve", "all"];
  const servers = (...names: string[]) => names.flatMap((name) => ["--server", name]);
  const talk = (name: string, args: string[], lines: string[]) =>
    run([...flags(name), ...args], { env, lines });

  const inTerminal = async (name: string, ...steps: [string, RegExp][]) => {
    const terminal = openTerminal(context, flags(name), env, program);
    await terminal.waitFor(/you>$/);
    for (const [line, awaited] of steps) {
      terminal.type(line);
      await terminal.waitFor(awaited);
    }
    return terminal;
  };
  const leave = async (terminal) => {
    terminal.press("C-d");
    await terminal.waitFor("[exit 0]");
  };
  const killWhen = async (name: string, args: string[], input: string, isTime) => {
    const { child, output, done } = startScript(program, ["--json", ...flags(name), ...args], {
      env,
    });
    child.stdin.write(input);
    await expect.poll(() => isTime(output.stdout)).toBe(true);
    child.kill("SIGKILL");
    await done;
  };
  const hello = ["Hello", /Heard: Hello.*you>$/s];

  // Its first twenty turns are in the archive, and the rest are steps after it.
  const varied = Object.keys(CALLS).slice(0, 10);
  const plain = Array.from({ length: 11 }, (_, turn) => `Question ${turn + 1}`);
  const prompt = '/prompt compare_weather_prompt "São Paulo" Paris';
  await talk(
    "long",
    [...all, ...servers("mail", "weather")],
    [...varied, prompt, ...plain, "Grüße, мир", ...varied.slice(0, 4), prompt],
  );
  await run(["threads", "fork", "long", "Zoë's: fork", "--turn", "3", "--store", store], { env });
  await talk("Zoë's: fork", [], ["Another way", "Wrong", "/undo", "Right"]);

  const order = "/resource delivery://orders/10583";
  const log = servers("delivery-log");
  await talk("resource", log, [
    `${order} Where is it?`,
    "/resource delivery://orders/10584",
    "",
    "Thanks",
  ]);
  await talk("cut", [...all, "--context-tokens", "2000"], ["Fetch a lot"]);
  await talk("at-task", log, ["Hello", order]);
  await talk(
    "relevant",
    [...all, "--tools", "relevant", ...servers("mail", "weather")],
    ["Send one"],
  );

  // Only a line that is typed in a terminal attaches a file.
  writeFileSync(join(home, "plan.txt"), "Send £25 to Zoë.\n");
  await leave(await inTerminal("attached", [`Read @${home}/plan.txt`, /Heard: .*you>$/s]));
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain("£25");
  await talk("attached", all, ["Show a picture"]);

  const asked = (to: string) => new RegExp(`"to": "${to}"\\n\\}\\n.*no >$`);
  await leave(await inTerminal("always", ["Send one", asked("Ada")], ["a", /Done.*you>$/s]));
  await leave(await inTerminal("at-approval", hello, ["Send one", asked("Ada")]));
  await leave(
    await inTerminal("at-second-approval", hello, ["Send two", asked("Ada")], ["y", asked("Bo")]),
  );

  const eliciting = await inTerminal(
    "killed-in-elicitation",
    hello,
    ["Ask me", /no >$/],
    ["y", /answer>$/],
  );
  // The chat is the parent of the server that it has just started.
  const chat = execFileSync("ps", ["-o", "ppid=", "-p", String(seen("start").at(-1).pid)]);
  process.kill(Number(chat), "SIGKILL");
  await eliciting.waitFor("[exit 137]");

  await killWhen(
    "killed-at-manual-model",
    ["--model", "manual"],
    "Hello\nHello from a person.\nAnd then?\n",
    (stdout: string) => stdout.match(/"kind":"model"/g)?.length === 2,
  );
  await killWhen(
    "killed-in-call",
    all,
    "Hello\nHang between two\n",
    () => calls().at(-1)[0] === "hang",
  );
  expect(model.refusals).toEqual([]);
}

/** What the release prints for each thread. It changes nothing in them. */
async function readThreads(store: string) {
  const list = await json(["threads", "list", "--store", store]);
  const threads = {};
  for (const { name } of list) {
    threads[name] = {
      show: await run(["threads", "show", name, "--store", store]),
      export: await run(["threads", "export", name, "--store", store]),
      json: await json(["threads", "show", name, "--store", store]),
    };
  }
  return { list, threads };
}

/** What the release sends a model when each thread goes on, before the new line. */
async function addHistories(store: string, threads: object) {
  const model = await serveModel();
  for (const [name, thread] of Object.entries(threads)) {
    const args = ["--store", store, "--thread", name, ...mailServer().config];
    await run(args, { env: model.env, lines: ["More"] });
    thread.history = historyIn(model.requests.at(-1)).slice(0, -1);
  }
}

test("threads", async () => {
  const home = plainFolder("home");
  const file = join(scratchFolder(), "threads.db");
  await makeThreads(file, home);
  const sqlite = await readThreads(file);
  saveDatabase("threads.db.gz", file);
  await addHistories(file, sqlite.threads);

  const { url } = await startPostgres(context);
  await makeThreads(url, home);
  const postgres = await readThreads(url);
  const options = ["--schema=larkspur", "--inserts", "--no-owner", "--no-privileges"];
  const dump = execFileSync("pg_dump", [...options, url], { encoding: "utf8", maxBuffer: 1e8 });
  expect(dump).toContain("INSERT INTO larkspur.archive");
  // Without psql's own commands and the settings of one version, any client and server can load it.
  const statements = dump.replace(/^(--.*|\\(un)?restrict .*|SET transaction_timeout.*)\n/gm, "");
  save("threads.sql.gz", Buffer.from(`BEGIN;\n${statements}COMMIT;\n`));
  await addHistories(url, postgres.threads);

  expect(postgres.threads).toEqual(sqlite.threads);
  save("threads.json", {
    lists: { sqlite: sqlite.list, postgres: postgres.list },
    threads: sqlite.threads,
  });
  cpSync(join(home, "results"), fixture(version, "results"), { recursive: true });
});

test("a lock and a trace", async () => {
  const mail = oddServer({ name: "mail", tools: TOOLS });
  const cwd = scratchFolder({ "config.json": JSON.stringify({ mcpServers: { mail } }) });
  await run(["lock", "--config", "config.json"], { cwd });
  save("larkspur.lock.json", readFileSync(join(cwd, "larkspur.lock.json")));

  const { env } = await serveModel(reply);
  const args = ["--config", "config.json", "--approve", "all", "--trace", "trace.jsonl"];
  await run(args, { cwd, env, lines: ["Send one"] });
  save("trace.jsonl", readFileSync(join(cwd, "trace.jsonl")));
});

test("a lock with instructions, prompts and templates", async () => {
  const cwd = scratchFolder({
    "config.json": JSON.stringify({ mcpServers: { shop: shopServer() } }),
  });
  await run(["lock", "--config", "config.json"], { cwd });
  save("shop/larkspur.lock.json", readFileSync(join(cwd, "larkspur.lock.json")));
});

test("a snapshot", async () => {
  const cwd = plainFolder("shop");
  const calls = [
    { tool: "order", arguments: { item: "Tea" } },
    { tool: "track", arguments: { id: "{{1.structuredContent.id}}" }, isError: false },
    { tool: "track", arguments: { id: "lost" }, isError: true },
    { tool: "stock", arguments: {} },
    { tool: "where", arguments: {} },
    { tool: "lucky", arguments: {}, ignore: ["structuredContent.number"] },
    { resource: "shop://hours" },
    { resource: "shop://shelves/9" },
    { prompt: "greet", arguments: { guest: "Zoë" } },
  ];
  writeFileSync(join(cwd, "calls.json"), JSON.stringify(calls));
  writeFileSync(join(cwd, "config.json"), SHOP_CONFIG);
  const [file, config] = ["shop.snapshot.json", ["--config", "config.json"]];
  await run(["snapshot", "shop", "--calls", "calls.json", "--out", file, ...config], { cwd });
  save(file, readFileSync(join(cwd, file)));

  const compared = await json(["compare", file, "changed", ...config], { cwd, status: 1 });
  const answers = [];
  for (const [status, command, ...rest] of [
    [0, "call", "stock"],
    [1, "call", "track", "id=lost"],
    [0, "read", "shop://hours"],
    [0, "prompt", "greet", "Zoë"],
  ]) {
    const { _meta, ...result } = await json([command, file, ...rest], { cwd, status });
    answers.push({ args: [command, ...rest], status, result });
  }
  save("snapshot-read.json", {
    definitions: compared.definitions.map(({ kind, name, a }) => ({ kind, name, a })),
    calls: compared.calls.map(({ request, a }) => ({ request, a })),
    answers,
  });
});

test("task results", async () => {
  const stored = { tool: "list_bookings", matches: { bookings: [{ time: "19:00" }] } };
  const tasks = [
    { name: "Book for Zoë", ask: "Book Kumo Sushi for 2 at 7pm.", expect: { stored } },
    { ask: "Say hello in 東京", expect: { answer_contains: "Hello" } },
  ];
  const booking = { restaurant: "Kumo Sushi", date: "2099-03-13", time: "7pm", party_size: 2 };
  // The script is played on each server, and the variant has no tool of this name.
  const replies = [
    { calls: [{ tool: "book_restaurant", arguments: { ...booking, guest_name: "Zoë" } }] },
    { text: "Booked." },
    { text: "Hello." },
  ];
  const cwd = scratchFolder({
    "tasks.json": JSON.stringify(tasks),
    "replies.json": JSON.stringify(replies),
  });
  const args = ["restaurant", "restaurant:vague", "--tasks", "tasks.json", "--json"];
  const results = await run(["compare", ...args, "--model", "script:replies.json"], {
    cwd,
    status: 1,
  });
  save("task-results.json", Buffer.from(results));
});

test("the line history", async () => {
  const env = { ...(await serveModel()).env, LARKSPUR_HOME: scratchFolder() };
  const terminal = openTerminal(context, mailServer().config, env, program);
  await terminal.waitFor(/you>$/);
  for (const line of ["Grüße, мир", "Goodbye"]) {
    terminal.type(line);
    await terminal.waitFor(new RegExp(`Heard: ${line}.*you>$`, "s"));
  }
  save("history-v1.txt", readFileSync(join(env.LARKSPUR_HOME, "history-v1.txt")));
});

test("a sign-in", async () => {
  const { url } = await serveWithIssuer("notes");
  const home = scratchFolder();
  await run(["login", url], { env: { LARKSPUR_HOME: home, BROWSER: browserAs("admin") } });
  for (const name of readdirSync(join(home, "sign-ins")).filter((name) => name.endsWith(".json")))
    save(`sign-ins/${name}`, readFileSync(join(home, "sign-ins", name)));
  save("signed-in.json", { server: url });
});

test("the servers' stores", async () => {
  const pages = plainFolder("handbook");
  writeFileSync(join(pages, "leave.md"), "# Leave\n\n## Holidays\n\nYou get 25 days of leave.\n");
  writeFileSync(
    join(pages, "refunds.md"),
    "# Refunds\n\nA café refund takes 5 days. 返金は五日です。\n",
  );
  writeFileSync(join(pages, "keys.txt"), "The spare key is at the front desk.\n");
  const cwd = scratchFolder();
  await run(["handbook", "index", pages, "--index", "index.sqlite", "--mode", "keyword"], { cwd });

  const { env } = await serveArxiv();
  await run(["call", "research --dir .", "search_papers", "topic=Quantum computing"], { cwd, env });

  const book = (guest: string, time: string) => [
    ...["call", "restaurant --dir .", "book_restaurant", "restaurant=Kumo Sushi"],
    ...["date=2099-03-13", `time=${time}`, "party_size=4", `guest_name=${guest}`],
  ];
  await run(book("Zoë Ng", "7pm"), { cwd });
  await run(book("Sales", "9pm"), { cwd });
  await run(["call", "restaurant --dir .", "cancel_booking", "confirmation_code=KUMO-102"], {
    cwd,
  });

  const handbook = "handbook --index index.sqlite";
  const asked = {
    "index.sqlite": [
      ["call", handbook, "search_handbook", "query=cafe refunds"],
      ["call", handbook, "search_handbook", "query=返金"],
      ["read", handbook, "handbook://docs/leave.md"],
    ],
    "papers.db": [
      ["read", "research --dir .", "papers://folders"],
      ["read", "research --dir .", "papers://topics/quantum computing"],
      ["call", "research --dir .", "extract_info", "paper_id=2401.00001"],
    ],
    "bookings.sqlite": [
      ["call", "restaurant --dir .", "list_bookings"],
      ["call", "restaurant --dir .", "cancel_booking", "confirmation_code=KUMO-102"],
      book("Zoë Ng", "7pm"),
      book("Support", "9pm"),
    ],
  };
  const answers = {};
  for (const [file, commands] of Object.entries(asked)) {
    saveDatabase(`${file}.gz`, join(cwd, file));
    answers[file] = [];
    for (const args of commands) {
      const { structuredContent, contents } = await json(args, { cwd, env });
      answers[file].push({ args, result: { structuredContent, contents } });
    }
  }
  save("servers.json", answers);
});

test("an index of documents", async () => {
  const pages = plainFolder("documents");
  cpSync(join(import.meta.dirname, "documents"), pages, { recursive: true });
  const cwd = scratchFolder();
  await run(["handbook", "index", pages, "--index", "index.sqlite", "--mode", "keyword"], { cwd });
  saveDatabase("documents-index.sqlite.gz", join(cwd, "index.sqlite"));
});

test("a started exercise, and progress", async () => {
  const [cwd, env] = [plainFolder("course"), { LARKSPUR_HOME: scratchFolder() }];
  const exercise = (...args: string[]) => run(["exercise", ...args], { cwd, env });
  await exercise("start", "clean-stdout", "--dir", "reference", "--solution");
  await exercise("check", "clean-stdout", "--dir", "reference");

  await exercise("start", "errors-as-data", "--dir", "own");
  const server = join(cwd, "own/server.ts");
  const answer = readFileSync(server, "utf8")
    .replace(
      /return .*Bad temperature.*/,
      "throw new Error(`${temperature} is not from -90 to 60.`);",
    )
    .replace(/return .*Not found.*/, "throw new Error(`Nothing is recorded for ${location}.`);");
  writeFileSync(server, answer);
  await exercise("check", "errors-as-data", "--dir", "own");

  const ignored = ["node_modules", ".larkspur.json"];
  for (const name of readdirSync(join(cwd, "own")).filter((name) => !ignored.includes(name)))
    save(`exercise/${name}`, readFileSync(join(cwd, "own", name)));

  await exercise("next", "--dir", "unfinished");
  await exercise("hint", "placeholder-key");
  // The marker names the clone's launcher, and the folder's own `.gitignore` would leave it out.
  const marker = readFileSync(join(cwd, "unfinished/.larkspur.json"), "utf8");
  save("exercise-marker.json", Buffer.from(marker.replace(clone, "/opt/larkspur")));

  for (const name of ["progress", "folders", "hints"].map((kind) => `exercise-${kind}.jsonl`))
    save(name, readFileSync(join(env.LARKSPUR_HOME, name)));
  save("exercises.json", await json(["exercise", "list"], { env }));
});

test("the interface", async () => {
  const servers = readdirSync(join(clone, "servers")).map((name) => `larkspur serve ${name}`);
  const usages = await usagesFrom(program, ["larkspur", ...servers]);
  save("commands.json", Object.fromEntries(Object.entries(usages).sort()));

  const shapes = {};
  for (const name of Object.keys(PROBES)) shapes[name] = await probe(name, program, context);
  save("shapes.json", shapes);
});
