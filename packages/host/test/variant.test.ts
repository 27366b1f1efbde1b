import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { oddLog, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";
import { resultText } from "../src/content.ts";
import { Host } from "../src/host.ts";
import { sourcesOf } from "../src/sources.ts";
import { Targets } from "../src/targets.ts";
import { applyVariant, variantTarget } from "../src/variant/variant.ts";

const INSTALLATION = { launcher: "larkspur.js", servers: { notes: [] }, defaults: [] };
const targets = (options?) => new Targets(INSTALLATION, { KEY: "hunter2hunter2" }, options);
const variant = (target, tools = {}, more = {}) =>
  JSON.stringify({ version: 1, target, tools, ...more }, null, 1);
const config = (mcpServers) => JSON.stringify({ mcpServers });
const serving = (file, more = {}) => ({ command: "larkspur", args: ["serve", file], ...more });
const BOOK = { name: "book", inputSchema: { type: "object", properties: { when: {} } } };

/** A host with a variant of a config's odd server, which is not started yet. */
async function hostOf(tools, odd, more = {}) {
  const folder = scratchFolder({
    "mcp.json": config({ odd: { ...oddServer(odd), ...more } }),
    "a.variant.json": variant("odd", tools, { config: "mcp.json" }),
  });
  const file = join(folder, "a.variant.json");
  const warnings = [];
  const host = new Host([{ ...(await targets().one(file)), disabled: true }], "prefix", {
    redact: String,
    followChanges: true,
    notify: (level, text) => level === "warning" && warnings.push(text),
  });
  onTestFinished(() => host.close());
  const [server] = host.all;
  return { host, server, file, warnings, names: () => server.tools.map(({ name }) => name) };
}

test("descriptions are replaced or removed at any depth, in a copy", () => {
  const toolWith = (own, inner) => ({
    name: "constructor",
    ...own,
    inputSchema: { properties: { rows: { items: { properties: { id: inner, n: true } } } } },
  });
  const tools = [toolWith({ description: "Old" }, { type: "string" })];
  const before = structuredClone(tools);
  const rows = { arguments: { id: { description: "New" } } };
  expect(applyVariant(tools, { constructor: { description: "", arguments: { rows } } })).toEqual([
    toolWith({}, { type: "string", description: "New" }),
  ]);
  expect(applyVariant(tools, {})).toEqual(before);
});

test("only the new names can be called, and the target's filter still holds", async () => {
  const { log, seen } = oddLog();
  const { host, server, names } = await hostOf(
    { a: { name: "b" }, b: { name: "a" }, c: { name: "d" }, hid: false, out: { name: "in" } },
    { tools: ["a", "b", "c", "hid", "out"], log },
    { excludeTools: ["out"] },
  );
  await host.switchOn(server);
  expect(names()).toEqual(["b", "a", "d"]);
  expect(resultText(await server.callTool("b", {}))).toBe("odd ran a with {}");
  for (const name of ["c", "hid", "out", "in"])
    await expect(server.callTool(name, {})).rejects.toMatchObject({ refused: true });

  // A task's set-up must reach the same process, since its data may be in memory.
  expect(resultText(await server.withoutVariant().callTool("hid", {}))).toContain("ran hid");
  expect(seen("start")).toHaveLength(1);
});

test("a changed list is varied too, and a restart reads the file again", async () => {
  const { host, server, names, warnings, file } = await hostOf(
    { a: { name: "x" }, b: false },
    { tools: ["a", "b", "become"] },
  );
  await host.switchOn(server);
  await server.callTool("become", { tools: ["x", "a", "new"] });
  await server.refresh();
  expect(names()).toEqual(["x", "new"]);
  expect(resultText(await server.callTool("x", {}))).toContain("ran a");
  expect(warnings.join()).toMatch(/both be named x.*no tool "b"/);

  writeFileSync(file, variant("odd", { become: false }, { config: "mcp.json" }));
  await host.restart(server);
  expect(names()).toEqual(["a", "b"]);
  writeFileSync(file, variant("notes"));
  await expect(host.restart(server)).rejects.toThrow("the target has changed");
});

test("each misfit is named with its line, and the server is stopped", async () => {
  const { host, server, file } = await hostOf(
    { boook: false, book: { name: "list", arguments: { wen: {} } } },
    { tools: [BOOK, "list"] },
  );
  await expect(host.switchOn(server)).rejects.toThrow(
    [
      `${file}:5: the server has no tool "boook". The nearest is "book".`,
      `${file}:6: book and list would both be named list. Rename or hide one.`,
      `${file}:9: book has no argument "wen". The nearest is "when".`,
    ].join("\n"),
  );
  expect(server.isRunning).toBe(false);
});

test.for([
  [variant("notes", {}, { version: 2, novel: 1 }), ":2: it was written for a newer Larkspur"],
  [variant("notes", {}, { tool: {} }), ":5: tool: there is no such key"],
  [variant("notes", { a: true }), "tools.a: expected"],
  [variant("notes", { a: { name: "b c" } }), "tools.a.name: expected"],
  [variant("notes", { a: { arguments: { b: { name: "c" } } } }), "b.name: there is no such key"],
  ['{"version":1,"target":"notes","tools":{"a":false,"a":{}}}', "tools.a: it is given twice"],
  [variant(" "), "target: expected the server"],
  [variant("no-such-thing"), ':3: target: "no-such-thing" is no bundled server'],
  [variant("b.variant.json"), "form a circle"],
  [variant("loop", {}, { config: "mcp.json" }), "form a circle"],
  [variant("a.variant.json --read-only"), "takes no options"],
  [variant("notes", {}, { config: "mcp.json" }), "has no such entry"],
])("%s is refused", async ([text, problem]) => {
  const folder = scratchFolder({
    "a.variant.json": text,
    "b.variant.json": variant("a.variant.json"),
    "mcp.json": config({ loop: serving("a.variant.json") }),
  });
  await expect(targets().one(join(folder, "a.variant.json"))).rejects.toThrow(problem);
});

test("a target keeps its trust and folder, and gets --env or --header", async () => {
  const folder = realpathSync(
    scratchFolder({
      "in/it's mine.variant.json": variant("node server.js"),
      "in/server.js": "",
      "top.variant.json": variant("in/it's mine.variant.json"),
      "notes.variant.json": variant("notes:loose --dir vault"),
      "url.variant.json": variant("http://127.0.0.1:1/mcp"),
    }),
  );
  const one = (name, additions) => targets({ additions }).one(join(folder, `${name}.variant.json`));
  const top = await one("top", { env: ["A=1"] });
  expect(top.transport).toMatchObject({
    command: "node",
    cwd: join(folder, "in"),
    env: { A: "1" },
  });
  expect(top.bundled).toBeFalsy();
  expect(sourcesOf(top)).toEqual(
    ["top.variant.json", "in/it's mine.variant.json", "in/server.js", "in"].map((name) =>
      join(folder, name),
    ),
  );
  expect(await one("notes")).toMatchObject({ bundled: true, transport: { cwd: folder } });
  expect((await one("url", { header: ["A: 1"] })).transport.headers).toEqual({ a: "1" });
});

test("a config's faulty variant stops no other entry, and a sealed one stays in its folder", async () => {
  const folder = scratchFolder({
    "out.variant.json": variant("notes"),
    "mcp.json": config({ secret: { url: "http://127.0.0.1:1/mcp" } }),
    "in/ok.variant.json": variant("node s.js"),
    "in/reach.variant.json": variant("secret", {}, { config: "../mcp.json" }),
    "in/mcp.json": config({
      ok: serving("ok.variant.json", { env: { A: "1" } }),
      gone: serving("gone.variant.json"),
      out: serving("../out.variant.json"),
      reach: serving("reach.variant.json"),
    }),
  });
  const read = (options) => targets(options).config(join(folder, "in/mcp.json"));
  const { entries, problems } = await read();
  expect(entries[0]).toMatchObject({ name: "ok", transport: { command: "node", env: { A: "1" } } });
  expect(problems.map(({ name }) => name)).toEqual(["gone"]);
  expect((await read({ sealedWith: {} })).problems.slice(1)).toMatchObject(
    ["out", "reach"].map((name) => ({ name, message: expect.stringContaining("is outside") })),
  );
});

test("a typed target is saved so that it gives the same server, and never with a secret", async () => {
  const folder = realpathSync(
    scratchFolder({
      "mcp.json": config({ crm: { url: "http://127.0.0.1:1/mcp", headers: { A: "${KEY}" } } }),
      "out/old.variant.json": variant("notes"),
    }),
  );
  const [file, old, mcp] = ["out/a.variant.json", "out/old.variant.json", "mcp.json"].map((name) =>
    join(folder, name),
  );
  const saved = async (typed, configFile?, at = file) =>
    variantTarget(typed, await targets().one(typed, configFile), at);
  const reopened = async (...typed) => {
    writeFileSync(file, JSON.stringify({ version: 1, ...(await saved(...typed)), tools: {} }));
    return targets().one(file);
  };

  expect(await saved("notes")).toEqual({ target: "notes" });
  expect(await saved(old)).toEqual({ target: "old.variant.json" });
  expect(await saved("crm", mcp)).toEqual({ target: "crm", config: "../mcp.json" });
  expect((await reopened("crm", mcp)).transport.headers).toEqual({ A: "hunter2hunter2" });
  expect((await reopened("npm start")).transport.cwd).toBe(process.cwd());
  await expect(saved(old, undefined, old)).rejects.toThrow("a variant of itself");
  for (const typed of ["node s.js --token abc", "node s.js a1b2c3d4e5f6g7h8", "http://a/?key=abc"])
    await expect(saved(typed)).rejects.toThrow("seems to hold a key");
});
