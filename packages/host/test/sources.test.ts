import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { SourceWatcher } from "../src/sources.ts";

async function watch(paths, options = {}) {
  const watcher = await SourceWatcher.open(paths, { onError: expect.unreachable, ...options });
  onTestFinished(() => watcher.close());
  return watcher;
}

test("a save by rename is seen each time, but logs, data and node_modules are not", async () => {
  const dir = scratchFolder({ "src/a.js": "", "node_modules/b.js": "", "bin/main.js": "" });
  const sources = await watch(() => [dir, join(dir, "bin/main.js"), join(dir, "later.json")]);
  const allFiles = await watch(() => [dir], { includeData: true });

  for (const name of ["node_modules/b.js", "server.log"]) writeFileSync(join(dir, name), "x");
  expect([await sources.hasChanged(), await allFiles.hasChanged()]).toEqual([false, false]);
  writeFileSync(join(dir, "data.txt"), "x");
  await expect.poll(() => allFiles.hasChanged()).toBe(true);
  expect(await sources.hasChanged()).toBe(false);

  for (const name of ["src/a.js", "src/a.js", "bin/main.js", "bin/main.js", "later.json"]) {
    writeFileSync(join(dir, ".draft"), name);
    renameSync(join(dir, ".draft"), join(dir, name));
    await expect.poll(() => sources.hasChanged()).toBe(true);
    expect(await sources.hasChanged()).toBe(false);
  }
});

test("a new list of paths counts as a change, and is watched", async () => {
  const dir = scratchFolder({ "a.js": "" });
  const paths = [];
  const watcher = await watch(() => paths);
  expect(await watcher.hasChanged()).toBe(false);
  paths.push(dir);
  expect([await watcher.hasChanged(), await watcher.hasChanged()]).toEqual([true, false]);
  writeFileSync(join(dir, "a.js"), "x");
  await expect.poll(() => watcher.hasChanged()).toBe(true);
});

test("a folder past the limit is refused", { tags: "slow" }, async () => {
  const dir = scratchFolder();
  mkdirSync(join(dir, "data"));
  for (let i = 0; i <= 20_000; i++) writeFileSync(join(dir, `data/${i}.txt`), "");
  await expect(watch(() => [dir])).rejects.toThrow("limit of 20000 files");
});
