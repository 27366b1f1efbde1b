// The file that lists the tasks.

import { oneOrMore, patternSchema } from "@larkspur/compare/match";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { expandHome } from "@larkspur/platform/folders";
import { isObject } from "@larkspur/platform/json";
import { type JsonFile, readJsonFile } from "@larkspur/platform/json-file";
import * as z from "zod";
import { datedCopy, withDates } from "./dates.ts";

const MAX_TASKS = 1000;
const MAX_DEPTH = 32;

const SHAPE =
  'A task is {"ask": "…", "expect": {"tool"?, "arguments"?, "forbid"?, "answer_contains"?, "stored"?}}';

const words = z.string().trim().min(1, "it is empty");

const call = z.strictObject({
  tool: words,
  arguments: z.record(z.string(), z.unknown()).default({}),
});

const stored = call
  .extend({ matches: patternSchema.optional(), contains: oneOrMore.optional() })
  .refine(
    ({ matches, contains }) => matches !== undefined || contains,
    'it needs "matches" or "contains"',
  );

const expectation = z
  .strictObject({
    tool: oneOrMore.optional(),
    arguments: patternSchema
      .refine(isObject, "expected an object, with a pattern for each argument that matters")
      .optional(),
    forbid: z
      .union([z.literal(true), oneOrMore], "expected true, a tool's name, or a list of names")
      .optional(),
    answer_contains: oneOrMore.optional(),
    stored: stored.optional(),
  })
  .refine(
    (expect) => expect.tool || expect.arguments === undefined,
    '"arguments" needs "tool", to say whose they are',
  )
  .refine(
    ({ tool = [], forbid = [] }) => !tool.some((name) => forbid === true || forbid.includes(name)),
    "it forbids the tool that it expects",
  );

/** The schema is strict, since a misspelt expectation would otherwise let every run pass. */
const taskSchema = z.strictObject({
  name: words.optional(),
  ask: words.refine(
    (ask) => !/^\/(resource|prompt)(\s|$)/.test(ask),
    "write what a user would say, not a command of the chat",
  ),
  setup: z.array(call).default([]),
  expect: expectation,
  /** Who wrote the task, such as "model-written". */
  origin: words.optional(),
});

export type Call = z.infer<typeof call>;

export interface Task extends z.infer<typeof taskSchema> {
  /** The task's position in the file, counted from 1. */
  number: number;
  /** `FILE:LINE: task 3`, to begin a message about it. */
  where: string;
}

export async function readTasks(path: string): Promise<Task[]> {
  const file = await readJsonFile(expandHome(path), { exact: true });
  const { value, locate } = file;
  if (!Array.isArray(value) || value.length === 0)
    throw new UsageError(`${locate([])}: expected a JSON array of one or more tasks. ${SHAPE}.`);
  if (value.length > MAX_TASKS)
    throw new UsageError(`${path} has more than the limit of ${MAX_TASKS} tasks. Split it.`);

  return value.map((written, index) => {
    checkValues(written, [index], file);
    const { data, error } = taskSchema.safeParse(written, {
      error: ({ input }) => (input === undefined ? "it is missing" : undefined),
    });
    if (data) return { ...data, number: index + 1, where: `${locate([index])}: task ${index + 1}` };

    // A misspelt key also leaves one missing, and is the better of the two to name.
    const unknown = error.issues.find((issue) => issue.code === "unrecognized_keys");
    const issue = unknown ?? error.issues[0];
    const place = [index, ...(issue?.path ?? []), ...(unknown?.keys.slice(0, 1) ?? [])];
    const problem = unknown ? "there is no such key" : issue?.message;
    throw fault(file, place, `${problem}. ${SHAPE}`);
  });
}

/** Whether `readTasks` would take this for a task. */
export function isTask(value: unknown): boolean {
  try {
    return taskSchema.safeParse(datedCopy(value, new Date())).success;
  } catch {
    return false;
  }
}

/** Finds what the schema can't see: a key given twice, or a bad date. */
function checkValues(value: unknown, path: (string | number)[], file: JsonFile): void {
  if (path.length > MAX_DEPTH)
    throw fault(file, path.slice(0, 3), `it is nested more than ${MAX_DEPTH} deep`);

  if (typeof value === "string") {
    try {
      withDates(value, new Date());
    } catch (error) {
      throw fault(file, path, messageOf(error));
    }
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) checkValues(item, [...path, index], file);
  } else if (isObject(value)) {
    const [repeated] = path.length <= 3 ? file.repeatedKeys(path) : [];
    if (repeated) throw fault(file, path, `"${repeated}" is given twice. Keep one, or give a list`);
    for (const [key, inner] of Object.entries(value)) checkValues(inner, [...path, key], file);
  }
}

function fault({ locate }: JsonFile, path: PropertyKey[], problem: string): UsageError {
  const [index, ...keys] = path;
  const part = keys.length > 0 ? `, ${keys.join(".")}` : "";
  return new UsageError(`${locate(path)}: task ${Number(index) + 1}${part}: ${problem}.`);
}
