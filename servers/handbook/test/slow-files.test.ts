import { rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS, Parser } from "@larkspur/retrieval/documents/parser";
import { PATIENCE } from "@larkspur/retrieval/index/slow-files";
import { indexHandbook } from "@larkspur/retrieval/search/indexing";
import { scratchFolder } from "@larkspur/testing/scratch";
import { afterEach, expect, test, vi } from "vitest";
import { openHandbook } from "../src/handbook.ts";
import { searchHandbook } from "../src/tools.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

const STILL_READING = expect.stringMatching(
  /^it is still being read.*run: larkspur handbook index /,
);

function setUp(pages: Record<string, string>) {
  const [dir, index] = [scratchFolder(pages), join(scratchFolder(), "i.db")];
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const searcherOf = (options: object) => {
    const handbook = openHandbook(options, {});
    return async () => {
      const { chunks, skipped } = await searchHandbook(handbook, { query: "apples" });
      return { paths: chunks.map(({ path }) => path).sort(), skipped: skipped?.files ?? [] };
    };
  };
  return {
    dir,
    index,
    startServer: () => searcherOf({ dir, index }),
    saved: searcherOf({ index }),
  };
}

/** No web page is read until the test ends its reading. Patience runs out as soon as one is begun. */
function holdReadings(): { name: string; end: () => void }[] {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  const held = [];
  let isHeld = false;
  vi.spyOn(Parser.prototype, "run").mockImplementation((_, [file]) => {
    isHeld = true;
    const name = basename(file);
    return new Promise((resolve) =>
      held.push({ name, end: () => resolve({ text: `Apples of ${name}` }) }),
    );
  });
  vi.spyOn(PATIENCE, "eachMs", "get").mockImplementation(() => {
    const ms = isHeld ? 0 : 60_000;
    isHeld = false;
    return ms;
  });
  vi.spyOn(PATIENCE, "asideMs", "get").mockReturnValue(0);
  return held;
}

test("the other pages are searched while a slow file is read, also after a restart", async () => {
  const held = holdReadings();
  const { startServer, saved } = setUp({ "a.html": "x", "b.md": "Apples" });
  const meanwhile = { paths: ["b.md"], skipped: [{ path: "a.html", reason: STILL_READING }] };
  const search = startServer();
  expect(await search()).toEqual(meanwhile);

  // From now on, a search that waited for it again would outlast the test.
  vi.spyOn(PATIENCE, "asideMs", "get").mockReturnValue(1e9);
  expect(await search()).toEqual(meanwhile);
  expect(held).toHaveLength(1);
  expect(await startServer()()).toEqual(meanwhile);

  held[1].end();
  await expect.poll(saved).toEqual({ paths: ["a.html", "b.md"], skipped: [] });
});

test("a file that was slow only while the machine was busy is in the next server's first result", async () => {
  holdReadings();
  const { startServer } = setUp({ "a.html": "x", "b.md": "Apples" });
  expect((await startServer()()).paths).toEqual(["b.md"]);

  vi.spyOn(Parser.prototype, "run").mockImplementation(() => sleep(50, { text: "Apples too" }));
  expect(await startServer()()).toEqual({ paths: ["a.html", "b.md"], skipped: [] });
});

test("a slow file that ends in time, or is the only one, is in the first result", async () => {
  const held = holdReadings();
  const alone = setUp({ "a.html": "x" }).startServer()();
  await vi.waitUntil(() => held[0], 20_000);
  setTimeout(held[0].end, 50);
  expect(await alone).toEqual({ paths: ["a.html"], skipped: [] });

  vi.spyOn(PATIENCE, "asideMs", "get").mockReturnValue(1e9);
  const among = setUp({ "a.html": "x", "b.md": "Apples" }).startServer()();
  await vi.waitUntil(() => held[1], 20_000);
  setTimeout(held[1].end, 50);
  expect(await among).toEqual({ paths: ["a.html", "b.md"], skipped: [] });
});

test("slow files take turns, and one that is changed or removed is given up", async () => {
  const held = holdReadings();
  const pages = Object.fromEntries([..."abcd"].map((name) => [`${name}.html`, "x"]));
  const { dir, startServer, saved } = setUp({ ...pages, "z.md": "Apples" });
  const begun = () => held.map(({ name }) => name[0]).join("");
  const search = startServer();
  expect((await search()).skipped).toHaveLength(4);
  await search();
  expect(begun()).toBe("abcd");

  held[0].end();
  await expect.poll(begun).toBe("abcdd");
  rmSync(join(dir, "b.html"));
  writeFileSync(join(dir, "c.html"), "changed");
  await search();
  expect(begun()).toBe("abcddc");
  for (const { end } of held.slice(1, 5)) end();
  await expect.poll(saved).toEqual({
    paths: ["a.html", "d.html", "z.md"],
    skipped: [{ path: "c.html", reason: STILL_READING }],
  });
});

test("a file that passes a limit is not tried again by anyone until it is saved", {
  tags: "slow",
}, async () => {
  const { dir, index, startServer } = setUp({ "a.html": "<p>Apples", "b.md": "Apples" });
  vi.spyOn(PATIENCE, "asideMs", "get").mockReturnValue(1e9);
  vi.spyOn(LIMITS, "megabytes", "get").mockReturnValueOnce(20);
  const run = vi.spyOn(Parser.prototype, "run");
  const reason = expect.stringMatching(/over the limit of 20 MB of memory.*save it again/);
  const skipped = [{ path: "a.html", reason }];

  expect(await startServer()()).toEqual({ paths: ["b.md"], skipped });
  expect(await startServer()()).toEqual({ paths: ["b.md"], skipped });
  expect(await indexHandbook({ dir, index, mode: "keyword" }, {})).toMatchObject({ skipped });
  await expect(openHandbook({ dir, index }, {}).page("a.html")).rejects.toThrow("20 MB");
  expect(run).toHaveBeenCalledOnce();

  writeFileSync(join(dir, "a.html"), "<p>Apples.");
  expect(await startServer()()).toEqual({ paths: ["a.html", "b.md"], skipped: [] });
});
