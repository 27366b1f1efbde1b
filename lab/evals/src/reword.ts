// Has a model reword the descriptions that misled it, from the tasks that it failed.
import { mismatch } from "@larkspur/compare/match";
import type { Tool } from "@larkspur/host/lists";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import { datedCopy } from "./dates.ts";
import type { Task } from "./file.ts";
import { inPool } from "./pool.ts";
import type { Run } from "./score.ts";
import { quoted, type Writer } from "./writer.ts";

/** How many tasks a prompt quotes of each kind, and how much of each. */
const EXAMPLES = { most: 8, characters: 300 };
/** OpenAI has refused longer descriptions. */
const MAX_DESCRIPTION = 1024;

/** A new description of a tool, or of one of its arguments. */
export interface Rewrite {
  tool: string;
  argument?: string;
  before: string;
  after: string;
}

export interface Outcome {
  task: Task;
  run: Run;
}

type Request = Omit<Rewrite, "after"> & { prompt: string };

/** Each description is one request with a reply in plain text, which even a small model can give. */
export async function reword(
  tools: Tool[],
  outcomes: Outcome[],
  write: Writer,
  concurrency: number,
): Promise<Rewrite[]> {
  const dated = outcomes.map(({ task, run }) => ({ task: datedCopy(task, new Date()), run }));
  const requests = tools.flatMap((tool) => [...forTool(tool, dated), ...forArguments(tool, dated)]);
  const rewrites = await inPool(requests, concurrency, async ({ prompt, ...subject }) => ({
    ...subject,
    after: descriptionIn(await write(prompt, MAX_DESCRIPTION + 1)),
  }));
  return rewrites.filter(({ before, after }) => after && after !== before);
}

/** A tool's description failed if the model passed the tool over, or took it for another's task. */
function forTool(tool: Tool, outcomes: Outcome[]): Request[] {
  const { name, description = "" } = tool;
  const own = outcomes.filter(({ run }) => run.expected?.includes(name));
  const isMissed = ({ run }: Outcome): boolean => !run.passed && !run.taken.includes(name);
  const mistaken = outcomes.filter(
    ({ run }) => !run.passed && run.taken.includes(name) && !run.expected?.includes(name),
  );
  if (!own.some(isMissed) && mistaken.length === 0) return [];

  const missedFirst = own.toSorted((a, b) => Number(isMissed(b)) - Number(isMissed(a)));
  const prompt = [
    quoted(tool),
    examples("The tool is for messages like these:", missedFirst.map(askOf)),
    examples("It is not for messages like these:", mistaken.map(askOf)),
    "Write a better description of the tool, in one or two sentences. Say what it does and when to use it. Keep every fact and warning of the old one. Describe the kind of request in general, and quote no message. Reply with only the description.",
  ];
  return [{ tool: name, before: description, prompt: prompt.filter(Boolean).join("\n\n") }];
}

/**
 * An argument's description failed if the model gave it a wrong value. One that has no description
 * is also written for a tool that was passed over, since its values were then never put to the test.
 */
function forArguments(tool: Tool, outcomes: Outcome[]): Request[] {
  const properties = propertiesOf(tool.inputSchema);
  const own = outcomes.flatMap((outcome) => {
    const wanted = patternFor(outcome.task.expect.arguments, properties);
    return wanted && outcome.run.expected?.includes(tool.name) ? [{ ...outcome, wanted }] : [];
  });

  return Object.entries(properties).flatMap(([argument, schema]) => {
    const before =
      isObject(schema) && typeof schema.description === "string" ? schema.description : "";
    const stating = own.filter(({ wanted }) => Object.hasOwn(wanted, argument));
    const hasFailed = stating.some(({ run, wanted }) => {
      const call = run.calls.findLast((each) => each.tool === tool.name);
      const given = isObject(call?.arguments) ? call.arguments[argument] : undefined;
      return !run.passed && (call ? mismatch(wanted[argument], given) : !before);
    });
    if (!hasFailed) return [];

    const lines = stating.map(
      (each) =>
        `${askOf(each)} (${argument}: ${JSON.stringify(choicesOf(each.wanted[argument])[0])})`,
    );
    const prompt = [
      quoted(tool),
      examples(`These messages have the right value of "${argument}" in brackets:`, lines),
      `Write a description of the argument "${argument}", in one short sentence. Say what it holds, and in what form. Reply with only the description.`,
    ];
    return [{ tool: tool.name, argument, before, prompt: prompt.join("\n\n") }];
  });
}

/** A task that suits several variants has a choice of patterns, of which one names this tool's arguments. */
function patternFor(pattern: unknown, properties: JsonObject): JsonObject | undefined {
  return choicesOf(pattern)
    .filter(isObject)
    .find((choice) => Object.keys(choice).every((name) => Object.hasOwn(properties, name)));
}

function choicesOf(pattern: unknown): unknown[] {
  return isObject(pattern) && Array.isArray(pattern.$any) ? pattern.$any : [pattern];
}

function askOf({ run }: Outcome): string {
  return run.ask.replace(/\s+/g, " ").slice(0, EXAMPLES.characters).toWellFormed();
}

function examples(heading: string, lines: string[]): string {
  const listed = lines.slice(0, EXAMPLES.most).map((line) => `\n- ${line}`);
  return listed.length > 0 ? heading + listed.join("") : "";
}

/** A first line that ends in a colon, or words such as "Here is a description:" or "**Description:**". */
const LEAD_IN =
  /^[^\n]*:\**\s*\n|^\**((sure\W+)?here( is|['’]s) [^\n:]*|(new |improved |better )?description)\**:\**/i;

/** The description in a reply, without a lead-in, a code block or quotes. A reply that is too long has none. */
export function descriptionIn(reply: string): string {
  if (reply.length > MAX_DESCRIPTION) return "";
  return reply
    .trim()
    .replace(LEAD_IN, "")
    .trim()
    .replace(/^```\w*\n(.*)```$|^"([^"]*)"$|^“([^”]*)”$|^`+([^`]*)`+$/s, "$1$2$3$4")
    .trim();
}
