// Scores a model on the opening line of a chat with the default servers. The lines are
// model-written and model-labelled.
import { globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { median } from "../measure.ts";
import { DEFAULT_SERVERS, eventsOf, firstTurn, type Setup, type TimedEvent } from "./chat.ts";

interface FirstLine {
  half?: string;
  line: string;
  /** One of these must be called and succeed. With none, any call is wrong. */
  tools: string[];
  /** Regular expressions that the answer must match, and one that it must not. */
  answer: string[];
  not?: string;
  /** Text that a note must hold afterwards. */
  stored?: string;
}

export async function measureLines(
  setup: Setup,
  half: string,
  file: string = join(import.meta.dirname, "first-lines.jsonl"),
  more: string[] = [],
): Promise<void> {
  const lines = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((text): FirstLine => JSON.parse(text))
    .filter((line) => (line.half ?? half) === half);

  const turns: { isRight: boolean; calls: number; seconds: number; tokens: number }[] = [];
  for (const expected of lines) {
    const notes = join(setup.home, "notes");
    rmSync(notes, { recursive: true, force: true });
    const events = await firstTurn(setup, expected.line, [
      ...DEFAULT_SERVERS,
      "--approve",
      "all",
      ...more,
    ]);
    const calls = eventsOf(events, "tool_call");
    const answer = eventsOf(events, "text")
      .map(({ text }) => text)
      .join("");
    const fault = faultOf(expected, events, answer, notes);
    const seconds = events.at(-1)?.seconds ?? 0;
    turns.push({
      isRight: !fault,
      calls: calls.length,
      seconds,
      tokens: eventsOf(events, "turn_end")[0]?.usage.inputTokens ?? 0,
    });

    console.log(
      `${fault ? `WRONG, ${fault}` : "right"} (${seconds.toFixed(0)} s): ${expected.line}`,
    );
    for (const call of calls) console.log(`    → ${call.name} ${JSON.stringify(call.arguments)}`);
    console.log(`    ${JSON.stringify(answer)}`);
  }
  console.table({
    [`first lines, ${half}`]: {
      right: `${turns.filter(({ isRight }) => isRight).length} of ${turns.length}`,
      "most calls": Math.max(...turns.map(({ calls }) => calls)),
      "tokens in": turns.reduce((sum, { tokens }) => sum + tokens, 0),
      "median seconds": Math.round(median(turns.map(({ seconds }) => seconds))),
    },
  });
}

function faultOf(
  { tools, answer: wanted, not, stored }: FirstLine,
  events: TimedEvent[],
  answer: string,
  notes: string,
): string | undefined {
  const results = eventsOf(events, "tool_result");
  const holds = (pattern: string): boolean => new RegExp(pattern, "is").test(answer);
  const isStored = (text: string): boolean =>
    globSync("**/*.md", { cwd: notes }).some((path) =>
      readFileSync(join(notes, path), "utf8").toLowerCase().includes(text.toLowerCase()),
    );

  if (!eventsOf(events, "turn_end")[0]?.ok) return "the turn failed";
  if (tools.length === 0 && results.length > 0) return "a needless call";
  if (tools.length > 0 && !results.some(({ name, isError }) => tools.includes(name) && !isError))
    return "no right call";
  if (stored && !isStored(stored)) return "not stored";
  return wanted.every(holds) && !(not && holds(not)) ? undefined : "the answer";
}
