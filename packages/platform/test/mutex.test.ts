import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { tryMutex, withMutex } from "../src/mutex.ts";

function start(dir, body) {
  const script = `
    import { readFile, writeFile } from "node:fs/promises";
    import { withMutex } from ${JSON.stringify(new URL("../src/mutex.ts", import.meta.url))};
    ${body}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], { cwd: dir });
  child.stderr.pipe(process.stderr);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

test("four processes lose no update, and leave no file", { tags: "slow" }, async () => {
  const dir = scratchFolder({ count: "0" });
  const body = `for (let i = 0; i < 300; i++)
    await withMutex("mutex", async () => writeFile("count", String(Number(await readFile("count")) + 1)));`;
  const exits = await Promise.all([1, 2, 3, 4].map(() => once(start(dir, body), "exit")));
  expect(exits.map(([status]) => status)).toEqual([0, 0, 0, 0]);
  expect(readFileSync(join(dir, "count"), "utf8")).toBe("1200");
  expect(readdirSync(dir)).toEqual(["count"]);
});

test("a holder keeps others out until it is killed", async () => {
  const dir = scratchFolder();
  const file = join(dir, "mutex");
  const holder = start(
    dir,
    `await withMutex("mutex", () => new Promise((resolve) => {
      process.stdin.on("data", resolve);
      console.log("held");
    }));`,
  );
  await once(holder.stdout, "data");
  expect(await tryMutex(file)).toBeUndefined();
  const onBusy = () => void holder.kill("SIGKILL");
  expect(await withMutex(file, async () => "ran", { onBusy })).toBe("ran");
  expect(readdirSync(dir)).toEqual([]);
});

test("callers run in order, past one that fails and one that is cancelled", async () => {
  const file = join(scratchFolder(), "mutex");
  const { promise: gate, resolve: open } = Promise.withResolvers();
  const ran = [];
  const cancel = new AbortController();
  const first = withMutex(file, () => gate.then(() => Promise.reject(new Error("failed"))));
  const cancelled = withMutex(file, async () => ran.push(0), { signal: cancel.signal });
  const rest = [1, 2, 3].map((n) => withMutex(file, async () => ran.push(n)));
  cancel.abort(new Error("cancelled"));
  await expect(cancelled).rejects.toThrow("cancelled");
  expect(ran).toEqual([]);
  open();
  await expect(first).rejects.toThrow("failed");
  await Promise.all(rest);
  expect(ran).toEqual([1, 2, 3]);
});

test("someone's file or link with the mutex's name is left alone", async () => {
  const dir = scratchFolder({ mine: "text" });
  symlinkSync("missing", join(dir, "link"));
  for (const name of ["mine", "link"])
    await expect(tryMutex(join(dir, name))).rejects.toThrow("Move what is there away");
  expect(readdirSync(dir).sort()).toEqual(["link", "mine"]);
});
