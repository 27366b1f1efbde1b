// A variant file as a side of a comparison.
import { readdirSync } from "node:fs";
import { authorsFolder } from "@larkspur/testing/todo";
import { expect, test } from "vitest";

const RENAMED = { version: 1, tools: { add_todo: { name: "remember" } } };

test("a call reaches a renamed tool of a server, of a snapshot and in a variant's snapshot", {
  tags: "slow",
}, async () => {
  const { run, compare, write } = authorsFolder({ a: {} });
  write("live.variant.json", { ...RENAMED, target: "a", config: "mcp.json" });
  write("old.variant.json", { ...RENAMED, target: "a.snapshot.json" });
  const calls = ["--calls", "calls.json"];
  const alike = [{ same: true, outcomes: { b: { status: "success" } } }, { same: true }];

  expect(await compare("a", "live.variant.json", ...calls)).toMatchObject({
    problems: [],
    definitions: [{ name: "add_todo" }, { name: "remember" }],
    calls: alike,
  });
  await run(["snapshot", "a", ...calls, "--out", "a.snapshot.json"]);
  await run(["snapshot", "live.variant.json", ...calls, "--out", "b.snapshot.json"]);
  for (const recorded of ["old.variant.json", "b.snapshot.json"])
    expect(await compare(recorded, "live.variant.json")).toMatchObject({ status: 0, calls: alike });
});

test("a variant of a bundled server is compared on scratch data, and a hidden tool is breaking", async () => {
  const calls = [
    { tool: "write", arguments: { title: "Tea", body: "Oolong" } },
    { tool: "delete", arguments: { title: "Tea" } },
  ];
  const { compare, write, env } = authorsFolder({ unused: {} }, calls);
  write("a.variant.json", { version: 1, target: "notes", tools: { delete: false } });
  expect(await compare("notes", "a.variant.json", "--calls", "calls.json")).toMatchObject({
    problems: [],
    calls: [{ same: true }, { breaking: true, onlyOn: "a" }],
  });
  expect(readdirSync(env.LARKSPUR_HOME).filter((name) => name !== "cache")).toEqual([]);
});
