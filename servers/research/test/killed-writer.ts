// Takes the mutex, and is killed part of the way through saving a search that is too large for
// SQLite to hold back in memory.

import { join } from "node:path";
import { withMutex } from "@larkspur/platform/mutex";
import { Store } from "../src/store.ts";

const [dir = ""] = process.argv.slice(2);
const paper = { title: "", authors: [], published: "", summary: "x".repeat(500_000), pdf_url: "" };
const papers = Array.from({ length: 20 }, (_, n) => ({
  ...paper,
  id: `2501.${String(n).padStart(5, "0")}v1`,
}));
const fatal = { ...paper, id: "2502.00000v1", toJSON: () => process.kill(process.pid, "SIGKILL") };

await withMutex(join(dir, "arxiv.lock"), () =>
  new Store(dir).saveSearch("all:large", [...papers, fatal], true),
);
