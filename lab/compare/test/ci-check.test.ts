// `compare` as a check in CI: calls that build on each other, what is breaking, and what must never pass.
import { configFile, oddServer } from "@larkspur/testing/odd";
import { ADD_AND_GET, authorsFolder } from "@larkspur/testing/todo";
import { expect, test } from "vitest";

const AB = ["a", "b", "--calls", "calls.json"];

test.for(["uuid", "hex"])(
  "a server that makes up %s ids and times is the same as itself",
  async (IDS) => {
    const { compare } = authorsFolder({ a: { IDS }, b: { IDS } });
    const { status, same, calls } = await compare(...AB);
    expect([status, same]).toEqual([0, true]);
    const [added, got] = calls;
    expect(got.b.structuredContent.id).toBe(added.b.structuredContent.id);
    expect(got.a.structuredContent.id).not.toBe(got.b.structuredContent.id);
  },
);

test("a reference keeps a number's type, and a side that is not true to its own id differs", async () => {
  const { compare, configure } = authorsFolder({ a: { IDS: "count" }, b: { IDS: "count" } });
  expect((await compare(...AB)).calls[1].b.structuredContent).toMatchObject({ id: 3 });
  configure({ a: {}, b: { CHANGE: "fickle" } });
  expect((await compare(...AB)).calls.map(({ same }) => same)).toEqual([true, false]);
});

test("--fail-on breaking lets a new optional argument through, but not a call that now fails", async () => {
  const { compare, configure } = authorsFolder({ a: {}, b: { CHANGE: "optional" } });
  expect(await compare(...AB)).toMatchObject({ status: 1, breaking: false });
  expect(await compare(...AB, "--fail-on", "breaking")).toMatchObject({
    status: 0,
    definitions: [{ name: "add_todo", breaking: false, details: ["argument tag is new"] }],
  });
  configure({ a: {}, b: { CHANGE: "forgetful" } });
  expect(await compare(...AB, "--fail-on", "breaking")).toMatchObject({
    status: 1,
    breaking: true,
    calls: [{ breaking: false }, { breaking: true, hurts: expect.stringContaining("worked on A") }],
  });
});

test("--ignore covers the text that repeats a field, and a path that is nowhere is pointed out", async () => {
  const { compare } = authorsFolder({ a: { CHANGE: "dice" }, b: { CHANGE: "dice" } });
  expect(await compare(...AB, "--ignore", "structuredContent.rol")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("No result has structuredContent.rol"),
  });
  expect(await compare(...AB, "--ignore", "structuredContent.roll")).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test.for([
  [[{ tool: "add_tdo" }], "Neither side has this tool"],
  [[{ prompt: "nope" }], "Neither side has this prompt"],
  [[ADD_AND_GET[0], { tool: "get_todo", arguments: { id: "{{1.id}}" } }], "call 1 has no id"],
  [[{ tool: "get_todo", arguments: { id: "x" }, isError: false }], "meant to work"],
])("%j can't be compared, so it fails even with --fail-on breaking", async ([calls, reason]) => {
  const { compare } = authorsFolder({ a: {}, b: {} }, calls);
  expect(await compare(...AB, "--fail-on", "breaking")).toMatchObject({
    status: 1,
    same: false,
    problems: [expect.stringContaining(reason)],
  });
});

test("a failure on both sides is pointed out, and a reference to a later call is refused", async () => {
  const { run, write } = authorsFolder({ a: {}, b: {} }, [
    { tool: "get_todo", arguments: { id: "x" } },
  ]);
  expect((await run(["compare", ...AB])).stdout).toMatch(/Both fail.*1 call failed on both sides/s);
  write("calls.json", ADD_AND_GET.toReversed());
  expect(await run(["compare", ...AB])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("calls.json:1: call 1 uses {{1.structuredContent.id}}"),
  });
});

test("another config's lock hides nothing, and a tool that its own lock withholds fails the check", {
  tags: "slow",
}, async () => {
  const { run, compare, configure } = authorsFolder({ a: {}, b: { CHANGE: "optional" } });
  configure({ other: {} }, "other.json");
  await run(["lock", "--config", "other.json"]);
  expect(await compare(...AB)).toMatchObject({
    status: 1,
    problems: [],
    definitions: [{ name: "add_todo" }],
  });

  await run(["lock"]);
  configure({ a: { CHANGE: "optional" }, b: { CHANGE: "optional" } });
  const { status, problems, calls } = await compare(...AB, "--fail-on", "breaking");
  expect([status, problems[0]]).toEqual([
    1,
    expect.stringContaining("a: The lock withholds add_todo"),
  ]);
  expect(calls[0]).toMatchObject({ same: false, outcomes: { a: { status: "not sent" } } });
});

test("a tool that both sides filter out is still compared, and a call to it is no equal answer", async () => {
  const side = (description) => ({
    ...oddServer({ tools: [{ name: "drop", description }] }),
    excludeTools: ["drop"],
  });
  const { compare } = authorsFolder({}, [{ tool: "drop" }]);
  expect(
    await compare(...AB, "--config", configFile({ a: side("One"), b: side("Two") })),
  ).toMatchObject({
    definitions: [{ name: "drop" }],
    problems: [expect.stringContaining("filtered out")],
  });
});

test("a new lock pins prompts, and one that has changed is refused", async () => {
  const { run, configure, read, write } = authorsFolder({ a: {} });
  await run(["lock"]);
  configure({ a: { CHANGE: "renamed" } });
  expect(await run(["lock", "--check"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("the prompt plan is gone"),
  });
  configure({ a: { CHANGE: "reworded" } });
  expect((await run(["prompt", "a", "plan"])).stderr).toContain("changed since the lock");

  const { version, servers } = JSON.parse(read("larkspur.lock.json"));
  write("larkspur.lock.json", {
    version,
    servers: servers.map(({ prompts, templates, ...older }) => older),
  });
  expect((await run(["lock", "--check"])).status).toBe(0);
  expect((await run(["prompt", "a", "plan"])).stdout).toContain("Plan my day");
});

test("--answers fills the forms of both sides", async () => {
  const requestedSchema = { type: "object", properties: { ok: { type: "boolean" } } };
  const { compare } = authorsFolder({}, [
    { tool: "elicit", arguments: { message: "Sure?", requestedSchema } },
  ]);
  const config = configFile({ a: oddServer(), b: oddServer() });
  const [{ a, b }] = (await compare(...AB, "--config", config, "--answers", '{"ok":true}')).calls;
  expect([a, b].map(({ content }) => JSON.parse(content[0].text).content)).toEqual([
    { ok: true },
    { ok: true },
  ]);
});

/** Compares two servers that give these results, from a calls file with one call. */
async function answering(a, b, { tool = {}, call = {} } = {}) {
  const { compare, write } = authorsFolder();
  const snapshotOf = (reply) => ({
    ...{ version: 1, resources: [], templates: [], prompts: [] },
    tools: [{ name: "t", inputSchema: {}, ...tool }],
    calls: [{ request: { tool: "t", ...call }, reply: { content: [], ...reply } }],
  });
  write("a.snapshot.json", snapshotOf(a));
  write("b.snapshot.json", snapshotOf(b));
  const [{ same, breaking }] = (await compare("a.snapshot.json", "b.snapshot.json")).calls;
  return same ? "same" : breaking ? "breaking" : "changed";
}

const said = (text, isError = undefined) => ({ content: [{ type: "text", text }], isError });
const data = (structuredContent) => ({
  ...said(JSON.stringify(structuredContent)),
  structuredContent,
});
const nullable = { outputSchema: { properties: { due: { type: ["string", "null"] } } } };

test.for([
  [said('{"id":1,"name":"x"}'), said('{"name":"x"}'), {}, "breaking"],
  [said("Denied", true), said("The file"), { call: { isError: true } }, "breaking"],
  [said("Denied", true), said("The file"), {}, "changed"],
  [said("A chart"), { content: [] }, {}, "breaking"],
  [
    {
      content: [...said("A chart").content, { type: "image", mimeType: "image/png", data: "AAAA" }],
    },
    said("A chart"),
    {},
    "breaking",
  ],
  [data({ try: 1 }), data({}), { call: { ignore: ["structuredContent.try"] } }, "breaking"],
  [{ _meta: { trace: "x" } }, { _meta: { trace: "y" } }, {}, "same"],
  [{ _meta: { cost: 1 } }, { _meta: { cost: 2 } }, {}, "changed"],
  [said("Error: a line of the log"), said("No such file", true), {}, "breaking"],
  [said("Error: no key"), said("Error: no key", true), {}, "changed"],
  [data({ due: "soon" }), data({ due: null }), {}, "breaking"],
  [data({ due: "soon" }), data({ due: null }), { tool: nullable }, "changed"],
  [
    data({ try: 1, price: 1 }),
    data({ try: 2, price: 2 }),
    { call: { ignore: ["structuredContent.try"] } },
    "changed",
  ],
  [
    data({ try: 1, price: 1 }),
    data({ try: 2, price: 1 }),
    { call: { ignore: ["structuredContent.try"] } },
    "same",
  ],
])("from %j to %j, with %j, is %s", async ([a, b, setting, verdict]) => {
  expect(await answering(a, b, setting)).toBe(verdict);
});

test("a snapshot that names its working folder holds in another", async () => {
  const [here, there] = [0, 1].map(() => authorsFolder({}, [{ tool: "env" }]));
  const odd = oddServer();
  const target = [odd.command, ...odd.args].join(" ");
  await here.run(["snapshot", target, "--calls", "calls.json", "--out", "s.snapshot.json"]);
  expect(here.read("s.snapshot.json")).toContain(here.cwd);
  there.write("s.snapshot.json", here.read("s.snapshot.json"));
  expect(await there.compare("s.snapshot.json", target)).toMatchObject({
    status: 0,
    calls: { length: 1 },
  });
});
