import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "@larkspur/retrieval/evaluation/evaluate";
import { measure } from "@larkspur/retrieval/evaluation/metrics";
import { larkspur } from "@larkspur/testing/program";
import { realData } from "@larkspur/testing/real-data";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

const BEIR = {
  "corpus.jsonl": lines(
    { _id: "a/1", title: "Crème brûlée", text: "A custard under burnt sugar." },
    { _id: 2, text: "Sugar comes from cane." },
    { _id: "cane", title: "", text: "Owls hunt at night." },
    { _id: "4", title: "Bees", text: "They make honey." },
    { _id: "5", title: "Bees", text: "They make honey." },
  ),
  "queries.jsonl": lines(
    { _id: "q1", text: "crème brûlée" },
    { _id: "q2", text: "cane sugar" },
    { _id: "q3", text: "cane" },
    { _id: "unjudged", text: "owls" },
  ),
  "qrels/test.tsv": "query-id\tcorpus-id\tscore\nq1\ta/1\t1\nq2\ta/1\t1\nq2\t2\t0\nq3\tcane\t1\n",
};

const run = (options) =>
  evaluate({ mode: "keyword", ...options }, { LARKSPUR_HOME: scratchFolder() });

test("graded gains give the figures worked out by hand", () => {
  const relevant = new Map(Object.entries({ a: 2, b: 1, never: 1 }));
  expect(measure(["x", "b", "y", "z", "w", "a"], relevant)).toEqual({
    ndcg_at_10: expect.closeTo((0.6309 + 2 * 0.3562) / (2 + 0.6309 + 0.5), 3),
    recall_at_5: 1 / 3,
    mrr: 0.5,
  });
});

test("a collection is scored by document, and an id is not searched", async () => {
  const { stdout } = await larkspur(["handbook", "eval", scratchFolder(BEIR), "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    ...{ mode: "keyword", ndcg_at_10: 0.5436, recall_at_5: 0.6667, mrr: 0.5 },
    questions: [{ rank: 1 }, { rank: 2 }, { rank: null }],
  });
});

test.for([
  ["in quotes", '"query-id"\t"corpus-id"\t"score"\n"q1"\t"a/1"\t"1"\n'],
  ["in another order", "corpus-id\tscore\tquery-id\na/1\t1\tq1\n"],
  ["with a fourth column", "query-id\tcorpus-id\tscore\tround\nq1\ta/1\t1\t2\n"],
  ["in TREC's form", "q1 0 a/1 1\n"],
])("judgements %s are read", async ([, text]) => {
  const dir = scratchFolder({ ...BEIR, "qrels/test.tsv": text });
  expect(await run({ dir })).toMatchObject({ mrr: 1, questions: [{ rank: 1 }] });
});

test("a changed corpus is read again", async () => {
  const [dir, env] = [scratchFolder(BEIR), { LARKSPUR_HOME: scratchFolder() }];
  await evaluate({ dir }, env);
  writeFileSync(join(dir, "corpus.jsonl"), lines({ _id: "cane", text: "A cane." }));
  expect((await evaluate({ dir }, env)).questions.map(({ rank }) => rank)).toEqual([null, null, 1]);
});

test.for([
  [{ "corpus.jsonl": `${BEIR["corpus.jsonl"]}{"_id": "9"}` }, 'corpus.jsonl:6: "text" is missing'],
  [{ "corpus.jsonl": lines({ _id: 1, text: "a" }, { _id: "1", text: "b" }) }, "has the id 1 too"],
  [{ "corpus.jsonl": "" }, "corpus.jsonl is empty"],
  [{ "queries.jsonl": "[\n" }, "queries.jsonl:1: not a JSON object"],
  [{ "qrels/test.tsv": "q1\ta/1\t1\nq2,2,1\n" }, "test.tsv:2: expected a query's id"],
  [{ "qrels/test.tsv": "x\ty\t1\n" }, "judges no query"],
  [{ "qrels/test.tsv": "q1\ty\t1\n" }, "none of the judged documents"],
])("a faulty collection is refused with its line: %#", async ([files, message]) => {
  await expect(run({ dir: scratchFolder({ ...BEIR, ...files }) })).rejects.toThrow(message);
});

const PAGES = { "food/café.md": "Coffee is\n**free** here.", "b.md": "Bikes", "c.md": "Cats" };
const QUESTIONS = lines(
  { question: "Is coffee free?", path: "./food/café.md", answer_contains: "is free here" },
  { question: "Is there parking?", path: null },
);
const ask = (text) =>
  run({ dir: scratchFolder(PAGES), questions: join(scratchFolder({ q: text }), "q") });

test.for(unicodeForms(QUESTIONS))(
  "questions saved as %s give the same figures",
  async ([, bytes]) => {
    expect(await ask(bytes)).toMatchObject({
      mrr: 1,
      questions: [
        { rank: 1, passage_rank: 1 },
        { answerable: false, confident: false },
      ],
    });
  },
);

const REWORDED = lines({ question: "Is there parking?", also: ["café", "free coffee"] });
const reword = (text) => {
  const files = scratchFolder({
    q: lines({ question: "Is there parking?", path: "food/café.md" }),
    r: text,
  });
  return { dir: scratchFolder(PAGES), questions: join(files, "q"), rewordings: join(files, "r") };
};

test.for(unicodeForms(REWORDED))("rewordings saved as %s are searched too", async ([, bytes]) => {
  expect((await run(reword(bytes))).questions).toMatchObject([{ rank: 1, confident: true }]);
});

test("rewordings come from --rewordings, or from a question's own line", async () => {
  const { dir, questions, rewordings } = reword(REWORDED);
  const args = ["handbook", "eval", dir, "--questions", questions, "--json"];
  expect(JSON.parse((await larkspur(args)).stdout).mrr).toBe(0);
  expect(JSON.parse((await larkspur([...args, "--rewordings", rewordings])).stdout).mrr).toBe(1);
  expect((await ask(lines({ question: "Hm?", path: "b.md", also: ["bikes"] }))).mrr).toBe(1);
});

test.for([
  [lines({ question: "Other?", also: [] }), "r:1: this is not one of the questions"],
  [REWORDED + REWORDED, "r:2: an earlier line has this question"],
  [lines({ question: "Is there parking?", also: "café" }), 'r:1: "also" is missing or wrong'],
  ["", "r is empty"],
])("faulty rewordings are refused: %#", async ([text, message]) => {
  await expect(run(reword(text))).rejects.toThrow(message);
});

test("a page that a passage names counts at that passage's place, and takes no other's", async () => {
  const copies = [..."abcdefg"].map((name) => [`${name}.md`, "Lost badges are replaced."]);
  const dir = scratchFolder({ ...Object.fromEntries(copies), "z.md": "All staff wear badges." });
  const labels = ["g.md", "z.md"].map((path) => ({ question: "lost badges", path }));
  const { questions } = await run({
    dir,
    questions: join(scratchFolder({ q: lines(...labels) }), "q"),
  });
  expect(questions).toMatchObject([
    { rank: 1, ndcg_at_10: 1, recall_at_5: 1 },
    { rank: 2, mrr: 0.5, recall_at_5: 1 },
  ]);
});

test("a phrase is found however its accents were typed", async () => {
  const label = { question: "café", path: "a.md", answer_contains: "café".normalize("NFD") };
  const questions = join(scratchFolder({ q: lines(label) }), "q");
  const found = await run({ dir: scratchFolder({ "a.md": "The café opens." }), questions });
  expect(found.questions).toMatchObject([{ passage_rank: 1 }]);
});

test("a file that can't be read is named, since its questions count as misses", async () => {
  const dir = scratchFolder({ ...PAGES, "scan.pdf": "%PDF-1.4" });
  const file = join(scratchFolder({ q: lines({ question: "Hm?", path: "scan.pdf" }) }), "q");
  const { stderr } = await larkspur(["handbook", "eval", dir, "--questions", file]);
  expect(stderr).toContain("Skipped scan.pdf");
});

test("a label that names no page is refused, and so is a handbook with no questions", async () => {
  await expect(ask(lines({ question: "Hm?", path: "a.md" }))).rejects.toThrow(
    "q:1: the handbook has no page a.md",
  );
  await expect(run({ dir: scratchFolder(PAGES) })).rejects.toThrow("add --questions FILE");
});

test("on a real handbook, keywords find direct answers and doubt most others", {
  tags: "slow",
}, async (context) => {
  const { questions } = await run({
    dir: realData(context, "handbooks/tts"),
    questions: realData(context, "handbooks/tts.questions.jsonl"),
  });
  const direct = questions.slice(0, 20);
  expect(direct.filter(({ rank }) => rank && rank <= 5)).toHaveLength(20);
  expect(direct.filter(({ confident }) => !confident).length).toBeLessThanOrEqual(2);
  expect(questions.slice(40).filter(({ confident }) => !confident).length).toBeGreaterThanOrEqual(
    6,
  );
});

test("on a real handbook, rewordings let keywords find paraphrases", {
  tags: "slow",
}, async (context) => {
  const { questions } = await run({
    dir: realData(context, "handbooks/tts"),
    questions: realData(context, "handbooks/tts.questions.jsonl"),
    rewordings: realData(context, "handbooks/tts.rewordings.jsonl"),
  });
  const paraphrases = questions.slice(20, 40);
  expect(paraphrases.filter(({ rank }) => rank && rank <= 5).length).toBeGreaterThanOrEqual(19);
  expect(paraphrases.filter(({ confident }) => confident).length).toBeGreaterThanOrEqual(17);
  expect(questions.slice(40).filter(({ confident }) => confident).length).toBeLessThanOrEqual(3);
});
