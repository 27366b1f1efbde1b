// A failed check's hint is about the mistake that was made.
// @module-tag slow
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { check, edit, start } from "./exercise.ts";

async function withMistake(id, file, replace, by) {
  const dir = await start(id, "--solution");
  edit(dir, { file, replace, by });
  return dir;
}

const hintsFor = async (id, ...args) => [
  ...new Set((await check(id, args)).failed.map(({ hint }) => hint)),
];

test.for([
  [
    "output-schema",
    "server.ts",
    "structuredContent: { count, lowest, highest, mean },",
    "and returns none",
  ],
  ["tool-loop", "loop.ts", "messages.push(reply);", "but not the reply that asked for them"],
])("%s, with one line left out, gets one hint", async ([id, file, line, hint]) => {
  const dir = await withMistake(id, file, line, "");
  expect(await hintsFor(id, "--dir", dir)).toEqual([expect.stringContaining(hint)]);
});

test("a taken port is named", async () => {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  onTestFinished(() => holder.close());
  const fixed = `Number(PORT) || ${holder.address().port}`;
  const dir = await withMistake("serve-http", "server.ts", "Number(PORT)", fixed);
  expect(await hintsFor("serve-http", "--dir", dir)).toEqual([
    expect.stringContaining("The port is taken"),
  ]);
});

test("a missing await is named, and its chat is shown once", async () => {
  const dir = await withMistake("route-resource", "route.ts", "await ask(", "ask(");
  const { stdout } = await larkspur(["exercise", "check", "route-resource", "--dir", dir]);
  expect(stdout).toContain("an await is missing");
  expect(stdout.match(/request 1: /g)).toHaveLength(1);
  expect(stdout.match(/typed "\/resource"/g)).toHaveLength(1);
});

test("a learner gets only the hints of their own language", async () => {
  const dir = await start("delete-error");
  expect((await hintsFor("delete-error", "--dir", dir)).join()).not.toMatch(/python|ToolError/i);

  // The language is known by the command's name.
  const python = join(scratchFolder(), "python3");
  symlinkSync(process.execPath, python);
  const [hint] = await hintsFor(
    "delete-error",
    "--server",
    `"${python}" "${join(dir, "start.js")}"`,
  );
  expect(hint).toContain("raise a ToolError");
});
