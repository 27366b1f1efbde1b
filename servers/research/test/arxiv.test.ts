import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorFeed, feedOf, type Reply } from "@larkspur/testing/arxiv";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { extractInfo, type Research, searchPapers } from "../src/tools.ts";
import { loopbackResearch } from "./loopback-research.ts";

const idsFor = async (research: Research, topic: string, max_results?: number): Promise<string[]> =>
  (await searchPapers(research, { topic, max_results })).papers.map(({ id }) => id);

test("every word is required, and the query is encoded once", async () => {
  const research = await loopbackResearch();
  expect(await idsFor(research, "quantum computing")).toEqual([
    "2401.00001v2",
    "quant-ph/0201001v1",
  ]);
  expect(research.requests.map(({ search }) => search)).toEqual([
    "?search_query=all%3Aquantum+AND+all%3Acomputing&start=0&max_results=5&sortBy=relevance",
  ]);
});

test("a search is asked again only for more papers, or after a day", async () => {
  const research = await loopbackResearch();
  const requestsAfter = async (topic: string, max: number, found: number): Promise<number> => {
    expect(await idsFor(research, topic, max)).toHaveLength(found);
    return research.requests.length;
  };
  expect(await requestsAfter("quantum", 2, 2)).toBe(1);
  expect(await requestsAfter(" QUANTUM ", 1, 1)).toBe(1);
  expect(await requestsAfter("quantum", 5, 3)).toBe(2);
  expect(await requestsAfter("quantum", 50, 3)).toBe(2);
  expect(await requestsAfter("unheard", 5, 0)).toBe(3);
  expect(await requestsAfter("unheard", 5, 0)).toBe(3);

  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + 23 * 3_600_000);
  expect(await requestsAfter("quantum", 1, 1)).toBe(3);
  vi.setSystemTime(Date.now() + 2 * 3_600_000);
  expect(await requestsAfter("quantum", 1, 1)).toBe(4);
  expect((await research.store.topic("quantum"))?.papers).toHaveLength(3);
});

test("a paper comes from the store or else from arXiv, in the version asked for", async () => {
  const research = await loopbackResearch();
  const info = (paper_id: string) => extractInfo(research, { paper_id });
  expect((await info("arXiv:2401.00001v1")).title).toBe("Quantum Computing, a Draft");
  expect(await info("2401.00001")).toMatchObject({
    id: "2401.00001v2",
    title: "Quantum Computing with Noisy Gates",
    summary: "Error rates < 1% suffice for search & sorting.",
    published: "2024-01-02",
    pdf_url: "https://arxiv.org/pdf/2401.00001v2",
  });
  expect(await info("2404.00004")).toMatchObject({
    title: "0",
    summary: "1e3",
    authors: ["F. Author"],
  });
  await idsFor(research, "lattice");
  expect(research.requests).toHaveLength(4);

  for (const id of ["2401.00001v1", "2401.00001v2", "2404.00004", "quant-ph/0201001"])
    await info(id);
  await expect(info("attention")).rejects.toThrow('"attention" is not an arXiv id');
  expect(research.requests).toHaveLength(4);
  await expect(info("2401.00001v9")).rejects.toThrow("arXiv has no paper 2401.00001v9.");
});

test.for<[string, Reply, RegExp, number]>([
  [
    "429",
    [429, "Rate exceeded."],
    /rate limit \(HTTP 429\)\. Wait a few minutes.*"Rate exceeded."/,
    3,
  ],
  ["406", [406, ""], /rate limit \(HTTP 406\)/, 3],
  ["503", [503, "<html>Down</html>"], /unavailable \(HTTP 503\)\. Try again later\.$/, 3],
  ["an empty page", [200, feedOf([], 7)], /empty page although it counts 7/, 3],
  ["400", [400, errorFeed("bad query")], /did not accept.*"bad query"/, 1],
  ["an error as a 200", [200, errorFeed("bad query")], /did not accept.*"bad query"/, 1],
  ["a sign-in page", [200, "<html>Sign in</html>"], /not a whole Atom feed/, 1],
])("%s ends in a clear error, and nothing is saved", async ([, reply, message, attempts]) => {
  const research = await loopbackResearch((_, count) => (count <= attempts ? reply : undefined));
  await expect(idsFor(research, "gravity")).rejects.toThrow(message);
  expect(research.requests).toHaveLength(attempts);
  expect(await research.store.topics()).toEqual([]);
  expect(await idsFor(research, "gravity")).toEqual(["2402.00002v1"]);
});

test("a long Retry-After is reported, and holds back later calls too", async () => {
  const research = await loopbackResearch(() => [503, "", { "retry-after": "600" }]);
  await expect(idsFor(research, "one")).rejects.toThrow("retry after 600 s");
  await expect(idsFor(research, "two")).rejects.toThrow(/no request for another \d{3} s/);
  expect(research.requests).toHaveLength(1);
});

test("concurrent calls go one at a time, share an answer, and retries keep the interval", async () => {
  const intervalMs = 80;
  const gaps: number[] = [];
  let freeSince = Number.NEGATIVE_INFINITY;
  const research = await loopbackResearch(
    async (_, count) => {
      gaps.push(performance.now() - freeSince);
      freeSince = Number.POSITIVE_INFINITY;
      await sleep(10);
      freeSince = performance.now();
      if (count === 1) return [429, "Rate exceeded."];
      return count === 2 ? [200, feedOf([], 1)] : undefined;
    },
    { intervalMs },
  );
  const found = await Promise.all(
    ["gravity", "routes", "Gravity", "lattice"].map((topic) => idsFor(research, topic)),
  );
  expect(found.flat()).toEqual([
    "2402.00002v1",
    "2403.00003v1",
    "2402.00002v1",
    "quant-ph/0201001v1",
  ]);
  const asked = research.requests.map(({ searchParams }) => searchParams.get("search_query"));
  expect(asked).toHaveLength(5);
  // A call keeps its turn through its retries.
  expect(new Set(asked.slice(0, 3)).size).toBe(1);
  // Clocks that count whole milliseconds may differ by two.
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(intervalMs - 2);
});

test("a call that can't have its turn in time is refused, and a saved answer needs no turn", async () => {
  const research = await loopbackResearch(undefined, { intervalMs: 30_000 });
  await idsFor(research, "gravity");
  await expect(idsFor(research, "routes")).rejects.toThrow("rate limit allows no request");
  expect(await idsFor(research, "gravity")).toHaveLength(1);
  expect(research.requests).toHaveLength(1);
});

test("waiting for another holder of the mutex ends at the deadline", async () => {
  const research = await loopbackResearch(undefined, { deadlineMs: 100 });
  const holder = new Sqlite(join(research.store.dir, "arxiv.lock")).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void holder.close());
  await expect(idsFor(research, "gravity")).rejects.toThrow("Other searches are using up");
  expect(research.requests).toEqual([]);
});

test("cancelled calls, under way or in line, make room for the next", async () => {
  const research = await loopbackResearch((_, count) =>
    count === 1 ? new Promise(() => {}) : undefined,
  );
  const caller = new AbortController();
  const calls = Promise.allSettled(
    ["one", "two"].map((topic) => searchPapers(research, { topic }, caller.signal)),
  );
  await expect.poll(() => research.requests.length).toBe(1);
  caller.abort();
  expect((await calls).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(await idsFor(research, "gravity")).toHaveLength(1);
  expect(research.requests).toHaveLength(2);
});

test("a store that is damaged or from a newer version is named, and left as it is", async () => {
  const research = await loopbackResearch();
  const file = join(research.store.dir, "papers.db");
  new Sqlite(file).exec("PRAGMA user_version = 2").close();
  await expect(idsFor(research, "a")).rejects.toThrow(`${file}: it is in format 2`);
  writeFileSync(file, "my own notes");
  await expect(idsFor(research, "a")).rejects.toThrow("Move it away");
  expect(readFileSync(file, "utf8")).toBe("my own notes");
});
