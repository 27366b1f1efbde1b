// Search in a large folder of notes, beside `server-memory` on the same text. Both are real
// processes, called in turns over MCP on stdio. Linux only, because memory is read from /proc.
//
//   npm run bench:notes -- [NOTES...] [--bytes 400] [--layout nested|flat|deep] [--rounds 9] [--alone]
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as z from "zod";
import { cpuOf, interleave, machine, median, memoryOf, timed } from "./measure.ts";
import { isChinese, noteAt, seeded, WORDS } from "./notes-corpus.ts";
import { inScratchFolder, LARKSPUR, SERVER_MEMORY, startServer } from "./programs.ts";

const LIMIT = 10;

const FOLDERS = {
  flat: () => "",
  nested: (n: number) => `area${n % 20}/topic${n % 500}/`,
  deep: (n: number) => [...String(n % 10_000).padStart(4, "0")].map((d) => `level${d}/`).join(""),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    bytes: { type: "string", default: "400" },
    layout: { type: "string", default: "nested" },
    rounds: { type: "string", default: "9" },
    // `server-memory` can't load a file over 512 MB.
    alone: { type: "boolean", default: false },
  },
});
const positive = z.coerce.number().int().positive();
const { bytes, layout, rounds, alone, counts } = z
  .object({
    bytes: positive,
    layout: z.enum(["nested", "flat", "deep"]),
    rounds: positive,
    alone: z.boolean(),
    counts: z.array(positive),
  })
  .parse({ ...values, counts: positionals.length > 0 ? positionals : [10_000, 100_000] });

const titleOf = (n: number): string => FOLDERS[layout](n) + noteAt(n, bytes).name;

/** Saves the notes as files, and as the entities of `server-memory`'s file. */
function saveNotes(count: number, dir: string, graph: string): void {
  for (let n = 0; n < count; n++) {
    const { name, body } = noteAt(n, bytes);
    const title = FOLDERS[layout](n) + name;
    const file = join(dir, `${title}.md`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, body);
    const entity = { type: "entity", name: title, entityType: "", observations: [body] };
    if (!alone) appendFileSync(graph, `${JSON.stringify(entity)}\n`);
  }
}

/** For each kind of query, a way to draw another one. No query is asked twice on purpose. */
function queryKinds(count: number): Record<string, () => string> {
  const random = seeded(-3);
  const between = (low: number, high: number): number => low + Math.floor(random() * (high - low));
  const body = (chinese: boolean): string => {
    const n = between(0, count);
    return isChinese(n) === chinese ? noteAt(n, bytes).body : body(chinese);
  };
  const lastWords = (words: number): string[] => body(false).trim().split(" ").slice(-words);
  return {
    "rare word": () => WORDS[between(10_000, 50_000)] ?? "",
    "common word": () => WORDS[between(500, 1_000)] ?? "",
    phrase: () => lastWords(4).join(" "),
    title: () => noteAt(between(0, count), bytes).name,
    "absent word": () => `${WORDS[between(100, 10_000)]}${WORDS[between(100, 10_000)]}`,
    "absent phrase of common words": () =>
      Array.from({ length: 5 }, () => WORDS[between(0, 100)]).join(" "),
    "two Chinese characters": () => body(true).slice(-2),
    "one absent letter": () => String.fromCodePoint(between(0x430, 0x450)),
  };
}

const Found = z.object({ notes: z.array(z.object({ title: z.string() })) });
const Graph = z.object({ entities: z.array(z.object({ name: z.string() })) });

/**
 * Throws unless we found the same notes as the peer, up to our limit, since a fast wrong answer
 * must not count.
 */
function checkAgreement(query: string, found: unknown, graph: unknown): void {
  const ours = Found.parse(found).notes.map(({ title }) => title);
  const theirs = new Set(Graph.parse(graph).entities.map(({ name }) => name));
  if (ours.length !== Math.min(LIMIT, theirs.size) || ours.some((title) => !theirs.has(title))) {
    throw new Error(`The servers disagree about ${JSON.stringify(query)}.`);
  }
}

const ms = (time: number): string => `${time.toFixed(time < 10 ? 1 : 0)} ms`;
const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

function report(work: string, ours: number[], theirs: number[] = []): void {
  const ratio = `${(median(theirs) / median(ours)).toFixed(1)}×`;
  const beside = theirs.length > 0 ? [ms(median(theirs)), ratio] : ["", ""];
  row(work, ms(median(ours)), ms(Math.max(...ours)), ...beside);
}

async function measure(count: number, home: string): Promise<void> {
  const [dir, graph] = [join(home, "vault"), join(home, "memory.jsonl")];
  saveNotes(count, dir, graph);
  // As in a real folder, no note has changed in the last few seconds.
  await sleep(3_000);

  const ours = await startServer([LARKSPUR, "serve", "notes", "--dir", dir], {
    LARKSPUR_HOME: home,
  });
  const peer = alone ? undefined : await startServer([SERVER_MEMORY], { MEMORY_FILE_PATH: graph });
  const search = (query: string): Promise<unknown> => ours.call("search", { query, limit: LIMIT });

  async function race(queries: string[]): Promise<[ours: number[], theirs: number[]]> {
    const [found, graphs]: unknown[][] = [[], []];
    const rivals = [async (i: number) => found?.push(await search(queries[i] ?? ""))];
    if (peer) {
      rivals.push(async (i) =>
        graphs?.push(await peer.call("search_nodes", { query: queries[i] })),
      );
    }
    const [mine = [], theirs = []] = await interleave(queries.length, rivals);
    for (const [i, graph] of graphs?.entries() ?? [])
      checkAgreement(queries[i] ?? "", found?.[i], graph);
    return [mine, theirs];
  }
  async function repeat(work: (round: number) => unknown, before?: (round: number) => unknown) {
    const times: number[] = [];
    for (let round = 0; round < Math.min(rounds, 5); round++) {
      await before?.(round);
      times.push(await timed(() => work(round)));
    }
    return times;
  }

  console.log(`\n${count} notes of about ${bytes} bytes, ${layout}\n`);
  row("Work", "Median", "Slowest", "Peer", "Ratio");
  row("---", "---", "---", "---", "---");
  report("First search, which builds the index", ...(await race(["nowhere to be found"])));

  const all: [number[], number[]] = [[], []];
  for (const [kind, draw] of Object.entries(queryKinds(count))) {
    const [mine, theirs] = await race(Array.from({ length: rounds }, draw));
    report(`Search: ${kind}`, mine, theirs);
    all[0].push(...mine);
    all[1].push(...theirs);
  }
  report("**All of those searches**", ...all);
  const peerPeak = peer && memoryOf(peer.pid).peak;
  await peer?.client.close();

  // For one letter the peer would send the whole collection, which is no fair race.
  report("Search: one common letter", await repeat((i) => search("aeiou"[i] ?? "")));
  const rare = (i: number): Promise<unknown> => search(WORDS[60_000 + i] ?? "");
  const twoWords = (i: number): Promise<unknown> =>
    ours.call("search", { query: `${WORDS[500 + i]} ${WORDS[200 + i]}`, match: "words" });
  report("Search: two common words, ranked", await repeat(twoWords));
  report("Search after a pause of 2 s", await repeat(rare, () => sleep(2_000)));
  const edit = (i: number): void => appendFileSync(join(dir, `${titleOf(i)}.md`), ` edit-${i}`);
  const findEdit = async (i: number): Promise<void> => {
    while (Found.parse(await search(`edit-${i}`)).notes.length === 0) await sleep(10);
  };
  report("From another program's edit to finding it", await repeat(findEdit, edit));

  const read = (title: string): Promise<unknown> => ours.call("read", { title });
  report("Read by title", await repeat((i) => read(titleOf(i))));
  report("Read by file name", await repeat((i) => read(noteAt(i, bytes).name)));
  const write = (i: number) => ours.call("write", { title: `${titleOf(i)} new`, body: "text" });
  report("Write", await repeat(write));
  const complete = (i: number) =>
    ours.client.complete({
      ref: { type: "ref/resource", uri: "note:///{+title}" },
      argument: { name: "title", value: WORDS[i] ?? "" },
    });
  report("Complete a title", await repeat(complete));

  const busy = cpuOf(ours.pid);
  await sleep(3_000);
  const [idle, { now, peak }] = [cpuOf(ours.pid) - busy, memoryOf(ours.pid)];
  await ours.client.close();

  // Each side is a new process, and both find the files in the system's cache.
  const options = { cwd: home, env: { ...process.env, LARKSPUR_HOME: home } };
  const word = (i: number): string => WORDS[20_000 + i] ?? "";
  const call = [LARKSPUR, "call", "notes --dir vault", "search"];
  const [called = [], grepped = []] = await interleave(rounds, [
    (i) => execFileSync(process.execPath, [...call, `query=${word(i)}`], options),
    (i) => spawnSync("grep", ["-ril", word(i), "vault"], options),
  ]);
  report("One `larkspur call`, beside `grep -ril`: rare word", called, grepped);

  console.log(`\nMemory: ${now.toFixed(0)} MB at the end, ${peak.toFixed(0)} MB at the peak`);
  if (peerPeak) console.log(`server-memory's peak: ${peerPeak.toFixed(0)} MB`);
  console.log(`CPU: ${ms(busy)} for all of the server's work, then ${ms(idle)} in 3 idle seconds`);
}

console.log(machine());
for (const count of counts) await inScratchFolder((home) => measure(count, home));
