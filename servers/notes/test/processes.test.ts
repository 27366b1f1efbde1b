import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { connectTo } from "@larkspur/testing/connect";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { contentsOf } from "./contents.ts";

const MAIN = builtServer("notes");

async function killMutexHolder(dir: string): Promise<void> {
  const script = `
    import { withMutex } from ${JSON.stringify(import.meta.resolve("@larkspur/platform/mutex"))};
    await withMutex(process.argv[1], () => new Promise((resolve) => {
      console.log("held");
      process.stdin.on("data", resolve);
    }));`;
  const holder = spawn(process.execPath, [
    "--input-type=module",
    "-e",
    script,
    join(dir, ".larkspur.mutex"),
  ]);
  onTestFinished(() => void holder.kill("SIGKILL"));
  await once(holder.stdout, "data");
  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(readdirSync(dir)).toEqual([".larkspur.mutex"]);
}

test("two servers with different homes lose no write, even after a third was killed", async () => {
  const dir = scratchFolder();
  const servers = await Promise.all([1, 2].map(() => connectTo(MAIN, { args: ["--dir", dir] })));
  await killMutexHolder(dir);

  const write = (i: number, input: Record<string, string>) =>
    servers[i % 2].client.callTool({ name: "write", arguments: input });
  const lines = Array.from({ length: 50 }, (_, i) => `line ${i}`);
  const results = await Promise.all(
    lines.flatMap((body, i) => [
      write(i, { title: "Log", body, mode: "append" }),
      write(i, { title: `each/${i}`, body }),
    ]),
  );
  expect(results.filter(({ isError }) => isError)).toEqual([]);

  const { "Log.md": log, ...others } = contentsOf(dir);
  expect(log.split("\n").sort()).toEqual(lines.toSorted());
  expect(others).toEqual(Object.fromEntries(lines.map((line, i) => [`each/${i}.md`, line])));
  expect(readdirSync(dir).sort()).toEqual(["Log.md", "each"]);

  const rivals = await Promise.all([0, 1].map((i) => write(i, { title: "Once", body: `${i}` })));
  expect(rivals.filter(({ isError }) => isError)).toHaveLength(1);
  expect(contentsOf(dir)["Once.md"]).toBe(String(rivals.findIndex(({ isError }) => !isError)));
});

test("the samples are copied once, on first use, and a deleted one stays deleted", async () => {
  const home = scratchFolder();
  const start = async () => (await connectTo(MAIN, { env: { LARKSPUR_HOME: home } })).client;
  const clients = await Promise.all([start(), start()]);
  await clients[0].listTools();
  expect(readdirSync(home)).toEqual([]);

  const hello = { name: "search", arguments: { query: "hello" } };
  for (const result of await Promise.all(clients.map((client) => client.callTool(hello)))) {
    expect(result.structuredContent).toMatchObject({ notes: [{ title: "Welcome" }] });
  }
  expect(readdirSync(home)).toEqual(["cache", "notes"]);
  expect(contentsOf(join(home, "notes"))).toEqual(contentsOf(join(import.meta.dirname, "../data")));

  await clients[0].callTool({ name: "delete", arguments: { title: "Welcome" } });
  expect((await (await start()).callTool(hello)).structuredContent).toMatchObject({ notes: [] });
});
