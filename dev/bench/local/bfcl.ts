// The Berkeley Function Calling Leaderboard: is the first reply the right call, or rightly none?
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isObject } from "../../../packages/platform/src/json.ts";
import { TEST_DATA } from "../programs.ts";
import { eventsOf, firstTurn, type Setup } from "./chat.ts";

const FOLDER = join(TEST_DATA, "tools/bfcl");
const SEED = "larkspur";

interface Task {
  id: string;
  category: string;
  server: string;
  ask: string;
  calls?: { tool: string; accepted: Record<string, unknown[]> }[];
}

interface Call {
  name: string;
  arguments: unknown;
}

/**
 * Scores the model on `each` tasks of every kind. That takes hours, so each reply is saved in the
 * file `replies`, and not asked for again.
 */
export async function measureBfcl(
  setup: Setup,
  half: string,
  each: number,
  replies: string = join(setup.home, "replies.jsonl"),
): Promise<void> {
  if (!existsSync(FOLDER))
    return console.log(
      "BFCL is skipped: set LARKSPUR_TEST_DATA to the folder that holds tools/bfcl.",
    );
  const tasks = readLines<Task>(join(FOLDER, "tasks.jsonl"));
  const known = new Map(existsSync(replies) ? readLines<[string, Call[]]>(replies) : []);

  const table: Record<string, { right: number; "right tool": number; of: number }> = {};
  const all = { right: 0, "right tool": 0, of: 0 };
  for (const [kind, ofKind] of Map.groupBy(tasks, ({ category }) => category)) {
    const row = { right: 0, "right tool": 0, of: 0 };
    const inHalf = ofKind.filter((_, index) => index % 2 === (half === "tuning" ? 1 : 0));
    for (const task of shuffled(inHalf).slice(0, each)) {
      const calls = known.get(task.id) ?? (await callsFor(task, setup));
      if (!known.has(task.id)) appendFileSync(replies, `${JSON.stringify([task.id, calls])}\n`);
      const [wanted] = task.calls ?? [];
      const isTool = calls.length === (wanted ? 1 : 0) && calls[0]?.name === wanted?.tool;
      const isRight = isTool && (!wanted || matches(calls[0]?.arguments, wanted.accepted));
      console.log(`${isRight ? "right" : "WRONG"}: ${task.id} ${JSON.stringify(calls)}`);
      for (const counts of [row, all]) {
        counts.right += Number(isRight);
        counts["right tool"] += Number(isTool);
        counts.of++;
      }
    }
    table[kind] = row;
  }
  console.table({ ...table, all });
}

function readLines<Line>(file: string): Line[] {
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((text): Line => JSON.parse(text));
}

function shuffled(tasks: Task[]): Task[] {
  const key = ({ id }: Task): string => createHash("sha256").update(`${SEED} ${id}`).digest("hex");
  return tasks.toSorted((a, b) => key(a).localeCompare(key(b)));
}

async function callsFor(task: Task, setup: Setup): Promise<Call[]> {
  const config = join(setup.home, "config.json");
  const args = [
    join(import.meta.dirname, "listing-server.ts"),
    join(FOLDER, "tools.json"),
    task.server,
  ];
  // On a busy machine, a server that missed its deadline would pass for a choice of no tool.
  const bfcl = { command: process.execPath, args, timeout: 600_000 };
  writeFileSync(config, JSON.stringify({ mcpServers: { bfcl } }));

  // A small context keeps an answer in words short. Every call is shown before the first result.
  const options = ["--config", config, "--approve", "none", "--context-tokens", "2560"];
  const events = await firstTurn(
    setup,
    task.ask.replace(/\s+/g, " "),
    options,
    ({ type }) => type === "tool_result",
  );
  // A failed turn is recorded as a call, so that it does not count as a right choice to make none.
  const failures = eventsOf(events, "error").map(({ text }) => ({
    name: "(error)",
    arguments: text,
  }));
  return [...eventsOf(events, "tool_call"), ...failures].map(({ name, arguments: given }) => ({
    name,
    arguments: given,
  }));
}

/**
 * Whether arguments are accepted, by the leaderboard's rules: `""` lets one be left out, and text
 * is compared loosely.
 */
function matches(value: unknown, accepted: unknown): boolean {
  if (Array.isArray(accepted)) {
    return (
      Array.isArray(value) &&
      value.length === accepted.length &&
      accepted.every((item, index) => matches(value[index], item))
    );
  }
  if (isObject(accepted)) {
    return (
      isObject(value) &&
      Object.keys(value).every((key) => key in accepted) &&
      Object.entries(accepted).every(([key, choices]) =>
        [choices].flat().some((choice) => matches(value[key] ?? "", choice)),
      )
    );
  }
  const loose = (text: unknown): unknown =>
    typeof text === "string" ? text.toLowerCase().replace(/[ ,./_*^-]/g, "") : text;
  return loose(value) === loose(accepted);
}
