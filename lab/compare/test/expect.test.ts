// What a call's result must hold, and the list that comes back empty.
import { oddServer } from "@larkspur/testing/odd";
import { authorsFolder } from "@larkspur/testing/todo";
import { expect, test } from "vitest";
import { missOf } from "../src/calls/expect.ts";
import { parseRequests } from "../src/calls/file.ts";

const text = (words) => ({ content: [{ type: "text", text: words }] });
const TICKETS = { content: [], structuredContent: { id: 7, all: [{ id: "T-1" }, { id: "T-2" }] } };

test.for([
  [{ matches: { all: { $length: 2, $some: { id: "t-2" } } } }, TICKETS, undefined],
  [{ matches: { all: { $length: 25 } } }, TICKETS, "all holds 2, not 25"],
  [{ matches: { $minLength: 1 } }, text("[]"), "the result holds 0, not 1 or more"],
  [{ matches: { $minLength: 1 } }, text('["a"]'), undefined],
  [{ matches: { $minLength: 1 } }, text("None"), 'the result is "None", not a list'],
  [{ matches: { all: { $some: 3 } } }, TICKETS, "all holds 2, and none matches 3"],
  [{ matches: { id: "9007199254740993" } }, text('{"id":9007199254740993}'), undefined],
  [{ matches: null }, text("0"), "the result is 0, not null"],
  [{ contains: ["CAFE", 3] }, text("Café 2"), 'the result lacks "3"'],
  [{ contains: "{{1.structuredContent.id}}" }, text("No. 7"), undefined],
  [{ contains: "{{1.structuredContent.id}}" }, text("No. 8"), 'the result lacks "7"'],
  [{ contains: "{{1.nope}}" }, text("x"), "the result of call 1 has no nope"],
  [{ contains: "x" }, { ...text("x"), isError: true }, "the result is an error"],
  [{ contains: "x" }, { error: { message: "x", code: 1 } }, "the result is an error"],
  [{ contains: "x" }, { error: { message: "x", notSent: true } }, "it was not sent"],
])("%j on %j gives %s", ([expected, reply, miss]) => {
  const [, request] = parseRequests([{ tool: "t" }, { tool: "t", expect: expected }], "calls");
  expect(missOf(request, [TICKETS, reply], String)).toBe(miss);
});

test("a call that is meant to fail has its error's text checked", () => {
  const request = { tool: "t", isError: true, expect: { contains: ["closed"] } };
  expect(missOf(request, [{ error: { code: 1, message: "Closed" } }], String)).toBeUndefined();
  expect(missOf(request, [{ ...text("Oops"), isError: true }], String)).toContain("lacks");
});

test.for([
  [{}, 'expect: it needs "contains" or "matches"'],
  [{ contain: "x" }, '"contain"'],
  [{ contains: "" }, "expect.contains"],
  [{ matches: { a: { $length: "25" } } }, "expect.matches.a: a length is a whole number"],
  [{ matches: { $some: 1, id: 2 } }, "go with no other key"],
  [{ matches: [{ $any: 1 }] }, "expect.matches.0: write a choice"],
])("%j is refused", ([expected, problem]) => {
  expect(() => parseRequests([{ tool: "t", expect: expected }], "calls")).toThrow(problem);
});

test("a miss fails sides that agree, in every report, and is never recorded", async () => {
  const call = { tool: "reply", arguments: TICKETS, ignore: ["structuredContent.all"] };
  const wanting = ($length) => [{ ...call, expect: { matches: { all: { $length } } } }];
  const { run, compare, write, read } = authorsFolder({}, wanting(25));
  write("mcp.json", { mcpServers: { odd: oddServer({ tools: ["reply"] }) } });
  const record = ["snapshot", "odd", "--calls", "calls.json", "--out", "a.snapshot.json"];
  expect((await run(record)).stderr).toMatch(/No snapshot was written.*all holds 2, not 25/);

  write("calls.json", wanting(2));
  expect((await run(record)).status).toBe(0);
  expect(await compare("a.snapshot.json", "odd")).toMatchObject({ status: 0, same: true });

  write("a.snapshot.json", read("a.snapshot.json").replace('"$length": 2', '"$length": 25'));
  expect(await compare("a.snapshot.json", "odd")).toMatchObject({
    status: 1,
    same: false,
    breaking: true,
    calls: [{ same: true, miss: expect.stringContaining("all holds 2, not 25") }],
  });
  const reports = ["r.md", "r.html", "r.xml"];
  const { status, stdout } = await run([
    ...["compare", "a.snapshot.json", "odd", "--fail-on", "breaking"],
    ...reports.flatMap((name) => ["--report", name]),
  ]);
  expect(status).toBe(1);
  for (const report of [stdout, ...reports.map(read)])
    expect(report).toContain("all holds 2, not 25");
  expect(read("r.xml")).toContain('failures="1"');
});
