// A handbook's labelled questions.
import { posix } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import * as z from "zod";
import { scanFolder } from "../documents/folder.ts";
import { MAX_PATH_CHARACTERS } from "../search/links.ts";
import { query, rewordings } from "../search/query.ts";
import { readRecords } from "./lines.ts";
import type { Relevant } from "./metrics.ts";

export interface Question {
  text: string;
  /** Other wordings, which are searched with it. */
  also?: string[];
  /** Empty when nothing answers it. */
  relevant: Relevant;
  /** Words that the passage with the answer holds. */
  phrase?: string;
}

const MAX_PHRASE_CHARACTERS = 10_000;

const EXAMPLE = '{"question": "…", "path": "leave.md"}, with a null path where nothing answers.';
const labelled = z.object({
  question: query,
  also: rewordings.nullish(),
  path: z.string().max(MAX_PATH_CHARACTERS).nullable(),
  answer_contains: z.string().max(MAX_PHRASE_CHARACTERS).nullish(),
});

const REWORDED_EXAMPLE = '{"question": "…", "also": ["…", "…"]}, with up to four wordings.';
const reworded = z.object({ question: query, also: rewordings });

/** A label that names no page would count as a miss for ever, so it is refused. */
export async function readQuestions(file: string, dir: string): Promise<Question[]> {
  const pages = scanFolder(dir).files.filter(({ problem }) => !problem);
  const known = new Map(pages.map(({ path }) => [path.normalize(), path]));
  const questions: Question[] = [];

  for await (const [line, where] of readRecords(file, labelled, EXAMPLE)) {
    const { question: text, also, path, answer_contains } = line;
    const page = path && known.get(posix.normalize(path.replaceAll("\\", "/")).normalize());
    if (path && !page) {
      throw new UsageError(
        `${where}: the handbook has no page ${path}. Give its path within the folder.`,
      );
    }
    const relevant = new Map(page ? [[page, 1]] : []);
    questions.push({ text, also: also ?? [], relevant, phrase: answer_contains || undefined });
  }
  return questions;
}

/** Gives the questions the other wordings that a file has for them. */
export async function addRewordings(file: string, questions: Question[]): Promise<Question[]> {
  const asked = new Set(questions.map(({ text }) => text.trim()));
  const wordings = new Map<string, string[]>();
  for await (const [{ question, also }, where] of readRecords(file, reworded, REWORDED_EXAMPLE)) {
    if (!asked.has(question))
      throw new UsageError(`${where}: this is not one of the questions. Copy it word for word.`);
    if (wordings.has(question))
      throw new UsageError(`${where}: an earlier line has this question too. Join the two.`);
    wordings.set(question, also);
  }
  return questions.map((one) => ({ ...one, also: wordings.get(one.text.trim()) ?? one.also }));
}
