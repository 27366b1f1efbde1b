// A collection in BEIR's layout: corpus.jsonl, queries.jsonl, and judgements in a TSV file.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import * as z from "zod";
import { chunkPage } from "../documents/chunks.ts";
import {
  hasPage,
  type Index,
  markComplete,
  pagePaths,
  removePage,
  saveBatch,
  savePage,
} from "../index/store.ts";
import { MAX_QUERY_CHARACTERS } from "../search/query.ts";
import { readLines, readRecords } from "./lines.ts";
import type { Relevant } from "./metrics.ts";
import type { Question } from "./questions.ts";

const JUDGEMENT_FILES = ["qrels/test.tsv", "qrels.tsv", "qrels/dev.tsv"];
const COLUMNS = ["query-id", "corpus-id", "score"];
const BATCH_DOCUMENTS = 500;

const record = z.object({
  _id: z.union([z.string(), z.int()]).transform(String),
  title: z.string().nullish(),
  text: z.string(),
});
const EXAMPLE = '{"_id": "7", "text": "…"}';

/** The queries that have a relevant document, in the order of their file. */
export async function readQueries(dir: string): Promise<Question[]> {
  const file = JUDGEMENT_FILES.map((name) => join(dir, name)).find(existsSync);
  if (!file) {
    throw new UsageError(
      `${dir} is not in BEIR's layout: it has no ${JUDGEMENT_FILES[0]}. For a handbook, add --questions FILE.`,
    );
  }
  const judged = await readJudgements(file);

  const questions: Question[] = [];
  for await (const [{ _id, text }] of readRecords(join(dir, "queries.jsonl"), record, EXAMPLE)) {
    const relevant = judged.get(_id);
    // Some collections' queries are whole essays. The tool gets as much of one as it takes.
    if (relevant && text.trim())
      questions.push({ text: text.slice(0, MAX_QUERY_CHARACTERS), relevant });
  }
  if (questions.length > 0) return questions;
  throw new UsageError(`${file} judges no query of queries.jsonl. Check that their ids agree.`);
}

async function readJudgements(file: string): Promise<Map<string, Relevant>> {
  const judged = new Map<string, Relevant>();
  let header: string[] | undefined;
  for await (const [line, where] of readLines(file)) {
    const fields = line.split(line.includes("\t") ? "\t" : / +/).map(unquoted);
    const isFirst = !header;
    header ??= fields;
    const [query = "", document = "", score] = inOrder(fields, header);
    const gain = Number(score || undefined);
    if (!Number.isFinite(gain) && !(isFirst && score)) {
      throw new UsageError(
        `${where}: expected a query's id, a document's id and a score, between tabs.`,
      );
    }
    if (gain > 0) judged.set(query, (judged.get(query) ?? new Map()).set(document, gain));
  }
  return judged;
}

function unquoted(field: string): string {
  return field.trim().replace(/^"(.*)"$/, (_, inside: string) => inside.replaceAll('""', '"'));
}

/** The query, the document and the score: by BEIR's names for them, or else by their places. */
function inOrder(fields: string[], header: string[]): (string | undefined)[] {
  if (COLUMNS.every((name) => header.includes(name))) {
    return COLUMNS.map((name) => fields[header.indexOf(name)]);
  }
  // TREC's own form has a constant after the query.
  return fields.length === 4 ? fields.toSpliced(1, 1) : fields;
}

/** Makes an index agree with the corpus. Each document is a page, whose path is its id. */
export async function loadCorpus(index: Index, dir: string, questions: Question[]): Promise<void> {
  const file = join(dir, "corpus.jsonl");
  const ids = new Set<string>();
  const batch: (() => unknown)[] = [];

  for await (const [{ _id: path, title, text }, where] of readRecords(file, record, EXAMPLE)) {
    if (ids.has(path))
      throw new UsageError(`${where}: an earlier document has the id ${path} too.`);
    ids.add(path);
    const markdown = title?.trim() ? `# ${title.replace(/\s+/g, " ")}\n\n${text}` : text;
    if (hasPage(index, path, markdown)) continue;

    // A file's name helps it to rank, and an id must not.
    const { about, chunks } = chunkPage("-.md", markdown);
    const own = chunks.map((chunk) => ({ ...chunk, path, id: hash("sha256", chunk.id + path) }));
    batch.push(() => savePage(index, path, markdown, { about, chunks: own }));
    if (batch.length >= BATCH_DOCUMENTS) await saveBatch(index, batch);
  }
  if (!questions.some(({ relevant }) => [...relevant.keys()].some((id) => ids.has(id)))) {
    throw new UsageError(`${file} has none of the judged documents. Check that their ids agree.`);
  }

  for (const path of pagePaths(index))
    if (!ids.has(path)) batch.push(() => removePage(index, path));
  batch.push(() => markComplete(index, dir, []));
  await saveBatch(index, batch);
}
