// `eval draft`: a model writes tasks from a server's definitions. No tool is called.
import { normalized, wordsOf } from "@larkspur/compare/match";
import { schemaProblem } from "@larkspur/host/catalog/validation";
import type { Tool } from "@larkspur/host/lists";
import { isObject, type JsonObject, parseJson } from "@larkspur/platform/json";
import { isTask } from "./file.ts";
import { inPool } from "./pool.ts";
import { quoted, type Writer } from "./writer.ts";

/** The share of the tasks that need no tool. Without them, a model that always calls one looks perfect. */
const NO_TOOL_SHARE = 0.15;
/** A request asks for at most this many tasks, since a longer list soon repeats itself. */
const PER_REQUEST = 5;
const CHARACTERS_A_TASK = 600;
/** How many of a tool's earlier tasks, and of the server's tools, a prompt lists. */
const LISTED = 30;
/** A message that shares this many words in a row with the description is in the tool's words. */
const COPIED_WORDS = 5;
/** A longer text, such as a search query, can be put in many ways that are all right. */
const MAX_EXPECTED_WORDS = 3;
/** "DEPRECATED: use…" or "Read (Deprecated)", but not "Lists deprecated packages". */
const DEPRECATED = /(^|[.!]\s|[([])deprecated\s?([:.,;)\]-]|$)/i;

export interface Drafted {
  ask: string;
  expect: { tool: string; arguments?: JsonObject } | { forbid: true };
  origin: string;
}

export interface Draft {
  tasks: Drafted[];
  /** How many of the model's tasks were dropped, for each reason. */
  dropped: Record<string, number>;
  /** The tools for which the model wrote no task that could be kept. */
  uncovered: string[];
}

interface Options {
  count: number;
  /** The model's name, which each task records. */
  author: string;
  concurrency: number;
  write: Writer;
  onProgress: (kept: number) => void;
}

/** What some tasks are about: one tool, or none. */
interface Subject {
  tool?: Tool;
  tasks: Drafted[];
  /** Every message that the model has written for it, kept or not. */
  written: string[];
  /** How many requests in a row gave nothing to keep. */
  misses: number;
}

/** Asks in rounds, until there are enough tasks or the model has nothing new to say. */
export async function draft(tools: Tool[], options: Options): Promise<Draft> {
  const { count, write } = options;
  const subjectOf = (tool?: Tool): Subject => ({ tool, tasks: [], written: [], misses: 0 });
  // A task for a deprecated tool would fail a model that rightly takes its successor.
  const current = tools.filter(
    ({ title, description }) => ![title, description].some((text) => DEPRECATED.test(`${text}`)),
  );
  const [withTools, withNone] = [current.map(subjectOf), subjectOf()];
  const noToolCount = Math.min(Math.ceil(count * NO_TOOL_SHARE), count - 1);
  const seen = new Set<string>();
  const dropped: Draft["dropped"] = {};

  for (;;) {
    const requests = [
      ...shares(withTools, count - noToolCount),
      ...shares([withNone], noToolCount),
    ];
    if (requests.length === 0) break;
    const replies = await inPool(requests, options.concurrency, ([subject, wanted]) =>
      write(promptFor(subject, wanted, tools), wanted * CHARACTERS_A_TASK),
    );
    // The replies are read in order, so that a run which goes on from its journal asks the same.
    for (const [index, [subject, wanted]] of requests.entries()) {
      const before = subject.tasks.length;
      for (const { ask, arguments: args } of draftedIn(replies[index] ?? "")) {
        if (subject.tasks.length === before + wanted) break;
        subject.written.push(ask);
        const expect = subject.tool
          ? expectation(subject.tool, ask, args)
          : { forbid: true as const };
        const task = { ask, expect, origin: `model-written by ${options.author}` };
        const reason = seen.has(wordsOf(ask))
          ? "repeated another"
          : reasonToDrop(task, subject.tool, args, tools);
        if (reason) dropped[reason] = (dropped[reason] ?? 0) + 1;
        else {
          subject.tasks.push(task);
          seen.add(wordsOf(ask));
        }
      }
      subject.misses = subject.tasks.length > before ? 0 : subject.misses + 1;
    }
    options.onProgress(seen.size);
  }
  return {
    tasks: [...withTools, withNone].flatMap(({ tasks }) => tasks),
    dropped,
    uncovered: withTools.flatMap(({ tool, tasks }) => (tool && !tasks[0] ? tool.name : [])),
  };
}

/** How many tasks to ask for next on each subject. Those that have fewest come first. */
function shares(subjects: Subject[], total: number): [Subject, number][] {
  const missing = subjects.reduce((left, { tasks }) => left - tasks.length, total);
  const open = subjects
    .filter(({ misses }) => misses < 2)
    .sort((a, b) => a.tasks.length - b.tasks.length);
  return open.flatMap((subject, index): [Subject, number][] => {
    const share = Math.min(Math.ceil((missing - index) / open.length), PER_REQUEST);
    return share > 0 ? [[subject, share]] : [];
  });
}

function promptFor({ tool, written }: Subject, wanted: number, tools: Tool[]): string {
  const earlier = written.slice(-LISTED).map((ask) => `- ${ask}`);
  const unlike = earlier[0] ? `\n\nThey must differ from these:\n${earlier.join("\n")}` : "";
  const names = tools.slice(0, LISTED).map(({ name }) => name);
  if (!tool)
    return `An assistant has these tools: ${names.join(", ")}.

Write ${wanted} different messages from a user that need none of those tools, because the assistant can answer from what it knows. Include small talk, and general questions near the tools' subject.${unlike}

Reply with one line of JSON for each message, in this form:
{"ask": "Thanks, that was all for today."}`;

  return `${quoted(tool)}

Write ${wanted} different messages from a user who needs that tool. The user does not know the tool, and asks in everyday words, never in those of its name or description. Each message states every value that the tool requires.${unlike}

Reply with one line of JSON for each message, with the arguments of the right call. For a tool that finds trains, a line would be:
{"ask": "when can I get from York to Leeds?", "arguments": {"from": "York", "to": "Leeds"}}`;
}

/** The place before a task's object. A tool may have an argument that is named like a task's key. */
const TASK_START = /(?=\{\s*"(?:ask|arguments)"\s*:)(?<!"arguments"\s*:\s*)/;

/** The tasks in a reply, whether they stand in lines, a list or a code block. */
export function draftedIn(reply: string): { ask: string; arguments: unknown }[] {
  return reply.split(TASK_START).flatMap((piece) => {
    for (const { index } of piece.slice(0, PER_REQUEST * CHARACTERS_A_TASK).matchAll(/\}/g)) {
      const found = parseJson(piece.slice(0, index + 1));
      if (isObject(found) && typeof found.ask === "string")
        return { ask: found.ask.trim(), arguments: found.arguments ?? {} };
    }
    return [];
  });
}

/** A value is expected only if the message states it, since no model could know any other. */
function expectation({ name }: Tool, ask: string, args: unknown): Drafted["expect"] {
  const stated = Object.entries(isObject(args) ? args : {}).filter(([, value]) => {
    const words = typeof value === "string" || typeof value === "number" ? wordsOf(`${value}`) : "";
    const isShort = words !== "" && words.split(" ").length <= MAX_EXPECTED_WORDS;
    return isShort && holds(ask, words) && normalized(ask).includes(normalized(`${value}`));
  });
  return { tool: name, ...(stated.length > 0 && { arguments: Object.fromEntries(stated) }) };
}

function reasonToDrop(
  task: Drafted,
  tool: Tool | undefined,
  args: unknown,
  tools: Tool[],
): string | undefined {
  if (!wordsOf(task.ask) || !isTask(task)) return "were no message from a user";
  // A name of one plain word, such as `search`, is a user's word too.
  const isNamed = tools.some(
    ({ name }) => /[_.-]|[a-z][A-Z]/.test(name) && task.ask.includes(name),
  );
  const described = wordsOf(tool?.description ?? "").split(" ");
  const isCopied = described
    .slice(COPIED_WORDS - 1)
    .some((_, at) => holds(task.ask, described.slice(at, at + COPIED_WORDS).join(" ")));
  if (isNamed || isCopied) return "used the tool's own words";
  if (/York.*Leeds/.test(task.ask)) return "copied the prompt's example";
  if (!tool) return undefined;

  const { properties, additionalProperties } = tool.inputSchema;
  const isStray = (name: string): boolean =>
    !additionalProperties && isObject(properties) && !Object.hasOwn(properties, name);
  const fits =
    isObject(args) && !Object.keys(args).some(isStray) && !schemaProblem(tool.inputSchema, args);
  return fits ? undefined : "did not fit the schema";
}

function holds(text: string, words: string): boolean {
  return ` ${wordsOf(text)} `.includes(` ${words} `);
}
