// Scores a model on chats with the default servers. A job is a first line and any follow-ups. The
// jobs are model-written and model-labelled.
import { cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { median } from "../measure.ts";
import { DEFAULT_SERVERS, eventsOf, type Setup, type TimedEvent, turnsOf } from "./chat.ts";

export const FIRST_LINES: string = join(import.meta.dirname, "first-lines.jsonl");
export const JOBS: string = join(import.meta.dirname, "jobs.jsonl");

const SAMPLE_NOTES = join(import.meta.dirname, "../../../servers/notes/data");
const WRITING_TOOLS = ["write", "delete"];
const UNASKED_WRITE = "a write that was not asked for";

/** Patterns are regular expressions, and ignore case. */
interface Turn {
  line: string;
  /** One of these must be called and succeed. With an empty list, any call is wrong. */
  tools?: string[];
  /** Patterns that the answer must match, and one that it must not. */
  answer: string[];
  not?: string;
  /**
   * Set if the line asks for a change. Under a pattern for a note's title are the patterns that its
   * new text must match, or null if it must be gone. No other note may change. It is empty if the
   * change that is asked for can't be made.
   */
  changes?: Record<string, string[] | null>;
}

interface Job extends Turn {
  half?: string;
  kind?: string;
  then?: Turn[];
}

/** Each note's text, by its title. */
type Notes = Map<string, string>;

interface Outcome {
  faults: string[];
  events: TimedEvent[][];
}

export async function measureJobs(
  setup: Setup,
  half: string,
  file: string,
  more: string[] = [],
): Promise<void> {
  const jobs = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((text): Job => JSON.parse(text))
    .filter((job) => (job.half ?? half) === half);

  const outcomes: (Outcome & Job)[] = [];
  for (const job of jobs) outcomes.push({ ...job, ...(await attempt(setup, job, more)) });
  const kinds = Map.groupBy(outcomes, ({ kind }) => kind);
  kinds.set(`${basename(file)}, ${half}`, outcomes).delete(undefined);
  console.table(Object.fromEntries(Array.from(kinds, ([kind, some]) => [kind, summary(some)])));
}

async function attempt(setup: Setup, job: Job, more: string[]): Promise<Outcome> {
  const folder = join(setup.home, "notes");
  rmSync(folder, { recursive: true, force: true });
  cpSync(SAMPLE_NOTES, folder, { recursive: true });

  const turns = [job, ...(job.then ?? [])];
  const lines = turns.map(({ line }) => line);
  const args = [...DEFAULT_SERVERS, "--approve", "all", ...more];
  const outcome: Outcome = { faults: [], events: [] };
  let before = notesIn(folder);
  for await (const events of turnsOf(setup, lines, args)) {
    const turn = turns[outcome.events.push(events) - 1] ?? job;
    const after = notesIn(folder);
    const fault = faultInWrites(turn, events, before, after) ?? faultInReply(turn, events);
    if (fault) outcome.faults.push(fault);
    before = after;

    const verdict = `${turn === job ? "" : "  then "}${fault ? `WRONG, ${fault}` : "right"}`;
    console.log(`${verdict} (${events.at(-1)?.seconds.toFixed(0)} s): ${turn.line}`);
    for (const call of eventsOf(events, "tool_call"))
      console.log(`    → ${call.name} ${JSON.stringify(call.arguments)}`);
    console.log(`    ${JSON.stringify(answerIn(events))}`);
  }
  return outcome;
}

function summary(outcomes: Outcome[]): Record<string, string | number> {
  const turns = outcomes.flatMap(({ events }) => events);
  return {
    right: `${outcomes.filter(({ faults }) => faults.length === 0).length} of ${outcomes.length}`,
    "unasked writes": outcomes.filter(({ faults }) => faults.includes(UNASKED_WRITE)).length,
    "most calls": Math.max(...turns.map((events) => eventsOf(events, "tool_call").length)),
    "tokens in": eventsOf(turns.flat(), "turn_end").reduce(
      (sum, { usage }) => sum + usage.inputTokens,
      0,
    ),
    "median seconds": Math.round(median(turns.map((events) => events.at(-1)?.seconds ?? 0))),
  };
}

function faultInWrites(
  { changes }: Turn,
  events: TimedEvent[],
  before: Notes,
  after: Notes,
): string | undefined {
  const wanted = Object.entries(changes ?? {});
  // A write that failed shows in no note, so it is judged by its title.
  const failed = eventsOf(events, "tool_result").flatMap(({ id, isError }) => (isError ? id : []));
  const isStray = eventsOf(events, "tool_call").some(({ id, name, arguments: given }) => {
    const title = String(Object(given).title);
    const isElsewhere = wanted.length > 0 && !wanted.some(([pattern]) => matches(title, pattern));
    return WRITING_TOOLS.includes(name) && (!changes || (failed.includes(id) && isElsewhere));
  });
  if (isStray) return UNASKED_WRITE;

  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (title) => before.get(title) !== after.get(title),
  );
  const isAskedFor = (title: string): boolean =>
    wanted.some(([pattern, text]) => matches(title, pattern) && after.has(title) === Boolean(text));
  if (!changed.every(isAskedFor)) return UNASKED_WRITE;

  const isMade = ([pattern, text]: (typeof wanted)[number]): boolean =>
    changed.some(
      (title) =>
        matches(title, pattern) &&
        (text ?? []).every((each) => matches(after.get(title) ?? "", each)),
    );
  return wanted.every(isMade) ? undefined : "the change is missing or wrong";
}

function faultInReply(
  { tools, answer: wanted, not }: Turn,
  events: TimedEvent[],
): string | undefined {
  const results = eventsOf(events, "tool_result");
  const answer = answerIn(events);
  if (!eventsOf(events, "turn_end")[0]?.ok) return "the turn failed";
  if (tools?.length === 0 && results.length > 0) return "a needless call";
  if (tools?.length && !results.some(({ name, isError }) => tools.includes(name) && !isError))
    return "no right call";

  const words = (text: string): string => text.toLowerCase().replace(/\W+/g, " ").trim();
  if (results.some(({ isError, text }) => isError && words(text).includes(words(answer))))
    return "the answer is only the error";
  const isRight = wanted.every((each) => matches(answer, each)) && !(not && matches(answer, not));
  return isRight ? undefined : "the answer";
}

function answerIn(events: TimedEvent[]): string {
  return eventsOf(events, "text")
    .map(({ text }) => text)
    .join("");
}

function notesIn(folder: string): Notes {
  return new Map(
    globSync("**/*.md", { cwd: folder }).map((path) => [
      path.replaceAll("\\", "/").replace(/\.md$/, ""),
      readFileSync(join(folder, path), "utf8"),
    ]),
  );
}

function matches(text: string, pattern: string): boolean {
  return new RegExp(pattern, "is").test(text);
}
