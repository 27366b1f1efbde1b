// Hybrid search on a large handbook, against the least that it could cost: a bare sqlite-vec scan
// and one query's embedding. `npm run bench:handbook -- [CHUNKS…]`, after `larkspur handbook index`.
import { randomFillSync } from "node:crypto";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { addonsHome } from "../../packages/downloads/src/addon.ts";
import { larkspurHome } from "../../packages/platform/src/folders.ts";
import { recordModel } from "../../packages/retrieval/src/index/vectors.ts";
import { loadEmbedder } from "../../packages/retrieval/src/models/embedder.ts";
import { DEFAULT_MODELS, isDownloaded } from "../../packages/retrieval/src/models/names.ts";
import { indexHandbook } from "../../packages/retrieval/src/search/indexing.ts";
import { interleave, machine, median, memoryOf, timed } from "./measure.ts";
import { noteAt, seeded, WORDS } from "./notes-corpus.ts";
import { inScratchFolder, LARKSPUR, startServer } from "./programs.ts";

const CHUNKS_A_PAGE = 10;
const ROUNDS = 41;
// The commonest words stand for "the" and "of", which a search leaves out.
const STOP_WORDS = 50;

const { env } = process;
if (!isDownloaded(DEFAULT_MODELS.embedder, env)) {
  console.log("Skipped: run `larkspur handbook index --mode hybrid` first.");
  process.exit();
}
const embedder = await loadEmbedder(DEFAULT_MODELS.embedder, env);
const size = (await embedder.embedQuery("")).length;

function writeHandbook(dir: string, chunks: number): void {
  mkdirSync(dir);
  for (let first = 0; first < chunks; first += CHUNKS_A_PAGE) {
    const sections = Array.from({ length: CHUNKS_A_PAGE }, (_, i) => noteAt(first + i, 600).body);
    writeFileSync(
      join(dir, `${first}.md`),
      sections.map((text) => `#${text.slice(0, 1900)}`).join("\n\n"),
    );
  }
}

function queryAt(round: number): string {
  const random = seeded(-100 - round);
  const rank = (): number => Math.floor(STOP_WORDS * (20_000 / STOP_WORDS) ** random());
  return Array.from({ length: 6 }, () => WORDS[rank()]).join(" ");
}

/** A scan costs the same whatever the numbers are, so random ones save hours of embedding. */
async function fillWithRandomVectors(file: string): Promise<void> {
  const index = new Database(file);
  await recordModel(index, "embedder", embedder);
  index.prepare("UPDATE vectors SET vector = randomblob(?)").run(size);
  index.close();
}

function bareScan(file: string, chunks: number): (query: string) => Promise<unknown> {
  const bare = new Database(file).loadExtension(embedder.extension);
  bare.exec(`CREATE VIRTUAL TABLE vectors USING vec0(vector float[${size}])`);
  const add = bare.prepare("INSERT INTO vectors (vector) VALUES (?)");
  bare.transaction(() => {
    for (let i = 0; i < chunks; i++)
      add.run(Float32Array.from(randomFillSync(new Int8Array(size))));
  })();
  const nearest = bare.prepare("SELECT rowid FROM vectors WHERE vector MATCH ? AND k = 5");
  return async (query) => nearest.all(Float32Array.from(await embedder.embedQuery(query)));
}

async function measure(work: string, chunks: number): Promise<Record<string, number>> {
  const [dir, index] = [join(work, "pages"), join(work, "index.sqlite")];
  writeHandbook(dir, chunks);
  // The wait keeps the timing fair: each search reads again any file that was saved a moment ago.
  await sleep(2000);
  const indexing = await timed(() => indexHandbook({ dir, index, mode: "keyword" }, env));
  await fillWithRandomVectors(index);
  const bare = bareScan(join(work, "bare.sqlite"), chunks);

  const { client, call, pid } = await startServer(
    [LARKSPUR, "serve", "handbook", "--dir", dir, "--index", index, "--mode", "hybrid"],
    { LARKSPUR_HOME: larkspurHome(env), LARKSPUR_ADDONS: addonsHome(env) },
  );
  const search = (round: number): Promise<unknown> =>
    call("search_handbook", { query: queryAt(round) });

  const first = await timed(() => search(-1));
  const [ours = [], least = []] = await interleave(ROUNDS, [
    search,
    (round) => bare(queryAt(round)),
  ]);
  const afterPause: number[] = [];
  for (let round = 0; round < 5; round++)
    afterPause.push(await sleep(1500).then(() => timed(() => search(round))));
  const { peak } = memoryOf(pid);
  await client.close();

  return {
    "reading and indexing, s": indexing / 1000,
    "index, MB": statSync(index).size / 1e6,
    "first search, ms": first,
    "search, median ms": median(ours),
    "bare scan and embedding, ms": median(least),
    ratio: median(ours) / median(least),
    "search after a pause, ms": median(afterPause),
    "peak memory, MB": peak,
  };
}

console.log(machine());
const table: Record<string, Record<number, number>> = {};
for (const chunks of process.argv.length > 2
  ? process.argv.slice(2).map(Number)
  : [10_000, 100_000]) {
  const figures = await inScratchFolder((work) => measure(work, chunks));
  for (const [row, value] of Object.entries(figures)) {
    table[row] = { ...table[row], [chunks]: Number(value.toPrecision(3)) };
  }
}
console.table(table);
