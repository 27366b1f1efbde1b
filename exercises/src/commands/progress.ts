// The learner's progress, kept in LARKSPUR_HOME as files with a line of JSON for each event. Lines
// are only appended, so commands that run at once need no mutex, and an unreadable line is never
// lost. Each kind of event has its own file, because release 0.1.0 reports any other kind of line
// in the file of passes as damaged.

import { appendFile, mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { parseJson } from "@larkspur/platform/json";
import { decodeText } from "@larkspur/platform/text";
import * as z from "zod";
import { warn } from "./warn.ts";

const FORMAT_VERSION = 1;

const current = z.object({ v: z.literal(FORMAT_VERSION) });
const newer = z.object({ v: z.number().gt(FORMAT_VERSION) });

interface Journal<Entry> {
  read: (env: Env) => Promise<Entry[]>;
  add: (env: Env, entry: Entry) => Promise<void>;
}

/**
 * An append-only file of events. A failure to read or write it is only a warning, so that it can't
 * fail a correct answer.
 */
function journal<Entry extends object>(name: string, schema: z.ZodType<Entry>): Journal<Entry> {
  return {
    async read(env) {
      const file = join(larkspurHome(env), name);
      const text = await readFile(file).then(decodeText, (error) => {
        if (codeOf(error) !== "ENOENT") warn(`Can't read ${file}: ${fileProblem(error)}.`);
        return "";
      });

      const entries: Entry[] = [];
      let unread: string | undefined;
      for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
        const value = parseJson(line);
        const entry = current.safeParse(value).success && schema.safeParse(value).data;
        if (entry) entries.push(entry);
        if (entry || !line.trim()) continue;
        const problem = newer.safeParse(value).success ? "is from a newer Larkspur" : "is damaged";
        unread ??= `${file}:${index + 1}: this line ${problem}.`;
      }
      if (unread) warn(`${unread} Such lines are kept, but don't count as progress.`);
      return entries;
    },

    async add(env, entry) {
      const file = join(larkspurHome(env), name);
      const line = JSON.stringify({ v: FORMAT_VERSION, ...entry, time: new Date() });
      try {
        await mkdir(dirname(file), { recursive: true });
        // The line end comes first, in case the last line was cut short.
        await appendFile(file, `\n${line}`);
      } catch (error) {
        warn(`Can't save your progress in ${file}: ${fileProblem(error)}.`);
      }
    },
  };
}

/** An exercise's `key`. */
const exercise = z.string();

const passes = journal("exercise-progress.jsonl", z.object({ exercise, reference: z.boolean() }));

export const startedFolders = journal(
  "exercise-folders.jsonl",
  z.object({ exercise, dir: z.string() }),
);

export const shownHints = journal(
  "exercise-hints.jsonl",
  z.object({ exercise, steps: z.int().min(0) }),
);

/** Each run of `check`, with how many of its checks passed. */
export const tries = journal(
  "exercise-tries.jsonl",
  z.object({ exercise, passed: z.int().min(0), checks: z.int().min(1) }),
);

/** For each exercise that was passed, whether that was only ever with the reference answer. */
export type Progress = Map<string, { reference: boolean }>;

export async function readProgress(env: Env): Promise<Progress> {
  const progress: Progress = new Map();
  for (const pass of await passes.read(env))
    if (progress.get(pass.exercise)?.reference !== false) progress.set(pass.exercise, pass);
  return progress;
}

export async function recordPass(env: Env, key: string, reference: boolean): Promise<void> {
  const known = (await readProgress(env)).get(key);
  if (known && (reference || !known.reference)) return;
  await passes.add(env, { exercise: key, reference });
}
