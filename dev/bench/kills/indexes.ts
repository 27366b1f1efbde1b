// A search that first has to build an index, or to bring it up to date. After a kill, a new server
// must find just what the folder holds.
import assert from "node:assert/strict";
import { cpSync, globSync, linkSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import * as z from "zod";
import { callServer, emptied, requestsFor, type Scenario, type ToolCall } from "./run.ts";

/**
 * How long to wait after writing pages. A newer file is read at every search, which would hide a
 * wrong index.
 */
const SETTLE_MS = 3000;

/** Each page holds one word to search for. Some stay, and some change, go or are new. */
const BEFORE = { kept: "apple", changed: "birch", gone: "cedar" };
const AFTER = { kept: "apple", changed: "daisy", added: "elder" };
const WORDS = ["apple", "birch", "cedar", "daisy", "elder"];

const pagesOf = (group: string): string[] => [1, 2, 3, 4, 5].map((n) => `${group}-${n}.md`);

interface Searching {
  args: (dir: string) => string[];
  search: (word: string) => ToolCall;
  pagesIn: (result: unknown) => string[];
}

export const notesIndex = indexing({
  args: (dir) => ["serve", "notes", "--dir", dir],
  search: (query) => ["search", { query }],
  pagesIn: (result) =>
    z
      .object({ notes: z.array(z.object({ title: z.string() })) })
      .parse(result)
      .notes.map(({ title }) => `${title}.md`),
});

export const handbookIndex = indexing({
  args: (dir) => ["serve", "handbook", "--dir", dir, "--mode", "keyword"],
  search: (query) => ["search_handbook", { query, limit: 10 }],
  pagesIn: (result) =>
    z
      .object({ chunks: z.array(z.object({ path: z.string() })) })
      .parse(result)
      .chunks.map(({ path }) => path),
});

function indexing({ args, search, pagesIn }: Searching): (work: "build" | "update") => Scenario {
  return (work) => async (folder) => {
    const dir = emptied(join(folder, "pages"));
    const [start, home] = [emptied(join(folder, "start")), join(folder, "home")];
    const server = { home, args: args(dir) };
    const write = (groups: Record<string, string>): Promise<void> => {
      for (const [group, word] of Object.entries(groups)) {
        for (const page of pagesOf(group))
          writeFileSync(join(dir, page), `# Page\n\nThe ${word} of ${page}.\n`);
      }
      return sleep(SETTLE_MS);
    };

    await write(BEFORE);
    if (work === "update") await callServer({ ...server, home: start }, [search("apple")]);
    for (const page of pagesOf("gone")) rmSync(join(dir, page));
    await write({ changed: AFTER.changed, added: AFTER.added });

    async function check(): Promise<string> {
      const files = (ending: string): string[] => globSync(join(home, `cache/*/*${ending}`));
      const wasInTransaction = files("-journal").length > 0;
      // A server replaces a damaged index in silence. A hard link to the old file shows whether it
      // did.
      const links = files(".sqlite").map((file) => linked(file));

      const results = await callServer(server, WORDS.map(search));
      for (const [index, word] of WORDS.entries()) {
        const holders = Object.entries(AFTER).filter(([, each]) => each === word);
        const expected = holders.flatMap(([group]) => pagesOf(group));
        assert.deepEqual(pagesIn(results[index]).sort(), expected);
      }
      for (const link of links) assert.equal(statSync(link).nlink, 2, "The index was damaged.");
      for (const file of files(".sqlite")) {
        const database = new Database(file);
        const verdict = database.pragma("integrity_check", { simple: true });
        database.close();
        assert.equal(verdict, "ok");
      }
      return wasInTransaction ? "an open transaction" : "no open transaction";
    }

    return () => {
      cpSync(start, emptied(home), { recursive: true });
      return {
        ...server,
        requests: requestsFor([search("apple")]),
        isFinished: (stdout) => stdout.length === 2,
        check,
      };
    };
  };
}

function linked(file: string): string {
  linkSync(file, `${file}.link`);
  return `${file}.link`;
}
