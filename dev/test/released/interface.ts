// Describes a Larkspur's interface as lists of facts, so that "still has" is "lacks none of them".
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { ELICITATION, eachOf, jsonLines, mailServer, printed, shopFolder } from "./releases.ts";

/** What a command's `--help` offers: subcommands, numbers of arguments, flags and their choices. */
export async function usageOf(program: URL, command: string) {
  const help = await printed(program, [...command.split(" ").slice(1), "--help"]);
  const [usage, ...rest] = help.replace(/\n {3,}/g, " ").split("\n");
  const facts = [];

  const words = usage.match(/<[^>]+>|\[[^\]]+\]/g).filter((word) => word !== "[options]");
  const fewest = words.filter((word) => word.startsWith("<")).length;
  // Five stands for any number.
  const most = usage.includes("...") ? 5 : words.length;
  for (let count = fewest; count <= most; count++) facts.push(`arguments: ${count}`);

  let heading = "";
  for (const line of rest) {
    if (/^\S/.test(line)) heading = line;
    const [, name] = /^ {2}([a-z][\w-]*)/.exec(line) ?? [];
    if (name && heading === "Commands:" && name !== "help") facts.push(`command ${name}`);

    const [, short, flag, value] = /^ {2}(?:(-\w), )?(--[\w-]+)( <)?/.exec(line) ?? [];
    if (!flag) continue;
    facts.push(value ? `${flag} VALUE` : flag, ...(short ? [short] : []));
    const [, choices = ""] = /choices: ((?:"[^"]+"(?:, )?)+)/.exec(line) ?? [];
    const [, variants = ""] = /its variants: (?!none)(.*)/.exec(line) ?? [];
    for (const choice of `${choices} ${variants}`.match(/[\w-]+/g) ?? [])
      facts.push(`${flag} ${choice}`);
  }
  return facts;
}

/** These tell the kinds of item in a list apart, so that one kind's field can't stand in for another's. */
const KINDS = ["type", "kind", "level", "role", "direction"];

/** What is inside these is for a server or the protocol to say. */
const OPAQUE = ["message", "_meta", "parameters", "inputSchema", "outputSchema"];

/** Each path in a JSON value with its type, such as `[type=text].text: string`. */
function shapeOf(value, path = "") {
  if (Array.isArray(value)) {
    const items = value.flatMap((item) => {
      const kinds = KINDS.filter((key) => typeof item?.[key] === "string");
      const kind = kinds.slice(0, 2).map((key) => `${key}=${item[key]}`);
      return shapeOf(item, `${path}[${kind.join(",")}]`);
    });
    return [`${path}: array`, ...items];
  }
  if (value === null || typeof value !== "object")
    return [`${path}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, field]) =>
    OPAQUE.includes(key) ? `${path}.${key}: ${typeof field}` : shapeOf(field, `${path}.${key}`),
  );
}

/** The shape of one probe's output. */
export async function probe(name: string, program: URL, context) {
  const shape = shapeOf(await PROBES[name](program, context));
  return [...new Set(shape)].sort();
}

/** A target that ends before it has spoken any MCP. */
const DEAD = `"${process.execPath}" --version`;

function file(content: unknown) {
  return join(scratchFolder({ "file.json": JSON.stringify(content) }), "file.json");
}

function script(...replies: object[]) {
  return ["--model", `script:${file(replies)}`];
}

function json(args: string[], status = 0) {
  return async (program: URL) =>
    JSON.parse(await printed(program, [...args, "--json"], { status }));
}

/** Ways to make a Larkspur print each kind of JSON. Later releases add probes, and change none. */
export const PROBES = {
  async "chat, with its trace and its thread"(program: URL) {
    const env = { LARKSPUR_HOME: scratchFolder() };
    const trace = join(env.LARKSPUR_HOME, "trace.jsonl");
    const calls = [
      { tool: "send", arguments: { to: "Ada" } },
      { tool: "missing", arguments: {} },
    ];
    const args = [
      ...["--json", "--thread", "t", "--approve", "all", "--trace", trace],
      ...[...mailServer().config, "--server", "mail", "--server", "delivery-log"],
      ...["--server", DEAD],
      ...script({ calls }, { text: "Sent." }, { text: "Read." }),
    ];
    const lines = ["Go", "/resource delivery://orders/10583", "Read it", "/tools", "/prompt nope"];
    const events = jsonLines(await printed(program, args, { env, lines, status: 1 }));
    const threads = async (...words: string[]) =>
      JSON.parse(await printed(program, ["threads", ...words, "--json"], { env }));
    return {
      events,
      trace: jsonLines(readFileSync(trace, "utf8")),
      list: await threads("list"),
      show: await threads("show", "t"),
    };
  },

  async "chat, asking in a terminal"(program: URL, context) {
    const args = ["--json", ...mailServer().config, "--model", "manual"];
    const terminal = openTerminal(context, args, {}, program);
    for (const [awaited, line] of [
      ['"type":"notice"', "Go"],
      ['"kind":"model"', `elicit ${JSON.stringify(ELICITATION)}`],
      ['"kind":"approval"', "y"],
      ['"kind":"elicitation"', "Front"],
    ]) {
      await terminal.waitFor(awaited);
      terminal.type(line);
    }
    await terminal.waitFor(/"type":"tool_result".*\}\n/);
    const questions = terminal.screen().match(/\{"type":"question".*\}/g);
    return questions.map((line) => JSON.parse(line));
  },

  async inspect(program: URL) {
    const config = configFile({
      a: oddServer({ tools: ["send"], banner: "Hello\n" }),
      b: oddServer({ tools: ["send"] }),
      log: { command: "larkspur", args: ["serve", "delivery-log"] },
      team: { command: "larkspur", args: ["serve", "team"] },
      dead: oddServer({ exitWith: 5 }),
    });
    return json(["inspect", "--config", config])(program);
  },

  compare: json(["compare", "notes", "notes:protocol-errors"], 1),

  async "compare --tasks"(program: URL) {
    const tasks = file([
      { name: "List", ask: "What is booked?", expect: { tool: "list_bookings" } },
    ]);
    const model = script({ calls: [{ tool: "list_bookings", arguments: {} }] }, { text: "None." });
    const targets = ["restaurant", "restaurant:vague"];
    return json(["compare", ...targets, "--tasks", tasks, ...model], 1)(program);
  },

  call: json(["call", "notes", "search", "query=delivery"]),
  "call, when the tool fails": json(["call", "notes", "read", "title=Missing"], 1),
  read: json(["read", "delivery-log", "delivery://orders/10583"]),
  "read, when the server refuses": json(["read", "delivery-log", "delivery://nowhere"], 1),
  prompt: json(["prompt", "weather", "compare_weather_prompt", "Oslo", "Paris"]),

  async "handbook eval"(program: URL) {
    const dir = scratchFolder({ "leave.md": "# Leave\n\nYou get 25 days of leave.\n" });
    const questions = file({ question: "How many days of leave?", path: "leave.md" });
    return json(["handbook", "eval", dir, "--questions", questions, "--mode", "keyword"])(program);
  },

  async "exercise check and list"(program: URL) {
    const env = { LARKSPUR_HOME: scratchFolder() };
    const exercise = (status: number, ...args: string[]) =>
      printed(program, ["exercise", ...args], { env, status });
    const dir = join(scratchFolder(), "answer");
    await exercise(0, "start", "errors-as-data", "--dir", dir, "--solution");
    const check = ["check", "errors-as-data", "--json"];
    return {
      passed: JSON.parse(await exercise(0, ...check, "--dir", dir)),
      failed: JSON.parse(await exercise(1, ...check, "--server", DEAD)),
      list: JSON.parse(await exercise(0, "list", "--json")),
    };
  },

  async "exercise grade"(program: URL) {
    const cwd = scratchFolder({ "empty/notes.txt": "" });
    const exercise = (status: number, ...args: string[]) =>
      printed(program, ["exercise", ...args], { cwd, status });
    await exercise(0, "start", "errors-as-data", "--dir", "starter");
    return JSON.parse(await exercise(1, "grade", "errors-as-data", "starter", "empty", "--json"));
  },

  async "chat, with only the relevant tools"(program: URL) {
    const model = script(
      { calls: [{ tool: "read", arguments: { title: "Todo" } }] },
      { text: "Done." },
    );
    const servers = ["--server", "notes", "--server", "weather"];
    const args = ["--json", "--tools", "relevant", ...servers, ...model];
    return jsonLines(await printed(program, args, { lines: ["Read my Todo note"] }));
  },

  async "compare, with a snapshot and a call that can't be compared"(program: URL) {
    const cwd = shopFolder();
    const run = (status: number, ...args: string[]) =>
      printed(program, [...args, "--config", "config.json"], { cwd, status });
    const stock = { tool: "stock", arguments: {} };
    await run(0, "snapshot", "shop", "--calls", file([stock]), "--out", "a.snapshot.json");
    const calls = file([stock, { tool: "where", arguments: {} }]);
    return JSON.parse(
      await run(1, "compare", "a.snapshot.json", "changed", "--calls", calls, "--json"),
    );
  },

  "compare, with breaking changes": json(["compare", "weather", "weather:errors-as-data"], 1),
};

/** The usage of each command, and of each subcommand that it leads to. */
export async function usagesFrom(program: URL, commands: string[], usages = {}) {
  await eachOf(commands, async (command) => {
    usages[command] = await usageOf(program, command);
    const below = usages[command].flatMap((fact) => /^command (.*)/.exec(fact)?.[1] ?? []);
    for (const name of below) await usagesFrom(program, [`${command} ${name}`], usages);
  });
  return usages;
}
