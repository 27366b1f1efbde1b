import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { hidesAnError } from "../src/calls/hidden-error.ts";
import { read } from "../src/calls/outcome.ts";
import { resolved } from "../src/calls/references.ts";
import { TimeLabeller } from "../src/calls/volatile.ts";
import { Aligner } from "../src/compare/align.ts";
import { explain } from "../src/compare/explain.ts";

const from = Date.parse("2026-03-01T12:00:00Z");
const [U1, U2, U3, U4] = Array.from({ length: 4 }, () => randomUUID());

/** For calls that take two seconds, a minute apart: whether each pair of replies is the same. */
function areSame(pairs, { ignore = [], requests = [], mayWrite = () => true } = {}) {
  const aligner = new Aligner(requests, ignore);
  const labellers = [new TimeLabeller(from), new TimeLabeller(from)];
  return pairs.map(([a, b], index) => {
    const start = from + index * 60_000;
    const labels = [a, b].map((reply, side) =>
      labellers[side].labelsOf(reply, start, start + 2000),
    );
    aligner.see(a, b, mayWrite(index));
    return (
      JSON.stringify(aligner.align(index + 1, { x: a }, { x: b }, labels).aligned) ===
      JSON.stringify({ x: a })
    );
  });
}

test.for([
  ["at 2026-03-01T12:00:00.120Z", "at 2026-03-01T13:00:01+01:00", true],
  ["2026-03-01 12:00:00", "2026-03-01 12:00:02", true],
  [String(new Date(from)), String(new Date(from + 1000)), true],
  ["3/1/2026, 12:00:00 PM", "3/1/2026, 12:00:01 PM", true],
  [from, from + 900, true],
  [from / 1000, from / 1000 + 1.5, true],
  ["until\n2026-03-01T13:00:00.100Z", "until\n2026-03-01T13:00:01.700Z", true],
  ["until 2026-03-01T13:00:00.100Z", "until 2026-03-01T14:00:00.100Z", false],
  [`task_${U1} is new`, `task_${U2} is new`, true],
  [[U1, U1], [U2, U3], false],
  [[U1, U2], [U3, U3], false],
  [{ [U1]: 1, [U2]: 2 }, { [U3]: 1, [U4]: 2 }, true],
  [U1, "none", false],
  [from / 1000, from, false],
  ["2026-03-01T12:00:00Z", "2026-03-01T12:00:01", false],
  ["due 2026-03-02T12:00:00Z", "due 2026-03-03T12:00:00Z", false],
  ["Found 3 in 15ms", "Found 3 in 1200ms", false],
  [{ elapsed_ms: 12 }, { elapsed_ms: 15.5 }, false],
  ["Done in 0.1 seconds", "Done in 0.9 seconds", false],
  [{ duration_ms: 215_000 }, { duration_ms: 216_000 }, false],
  [{ duration: 3 }, { duration: 4 }, false],
  [{ time: "19:00" }, { time: "20:00" }, false],
  ["Found 3 in 15ms", "Found 4 in 15ms", false],
  ["call 2025550100", "call 2025550101", false],
])("%j and %j are the same: %s", ([a, b, same]) => {
  expect(areSame([[a, b]])).toEqual([same]);
});

test("each side must keep to its own ids and times, and a UUID in a request is not made up", () => {
  expect(
    areSame([
      [U1, U2],
      [U1, U2],
      [U1, U3],
    ]),
  ).toEqual([true, true, false]);
  expect(areSame([[U1, U2]], { requests: [{ resource: `a://${U1}` }] })).toEqual([false]);
  const [a, b] = ["2026-03-01T12:00:00.100Z", "2026-03-01T12:00:00.900Z"];
  expect(
    areSame([
      [a, b],
      [a, b],
      [a, "2026-03-01T12:02:00.500Z"],
    ]),
  ).toEqual([true, true, false]);
});

test("a UUID is made up only if a write gave it first", () => {
  const twice = [
    [U1, U2],
    [U1, U2],
  ];
  expect(areSame(twice, { mayWrite: (index) => index === 0 })).toEqual([true, true]);
  expect(areSame(twice, { mayWrite: (index) => index === 1 })).toEqual([false, false]);
});

test("an ignored value is no difference, in a list or where the text quotes it", () => {
  const reply = (due, title = "Tea") => ({
    items: [{ title, due }, { title }],
    said: `Due on day ${due}`,
  });
  const ignore = ["x.items[*].due"];
  expect(
    areSame(
      [
        [reply(3), reply(4)],
        [reply(3), reply(4, "Oats")],
      ],
      { ignore },
    ),
  ).toEqual([true, false]);
});

test.for([
  ["{{1.structuredContent.items.0.id}}", 7],
  ["#{{1.structuredContent.items.-1.id}}", "#8"],
  ["{{1.structuredContent.items.~Oats.id}}", 8],
  ["{{1.structuredContent.items.0}}", { id: 7, title: "Tea and Oats" }],
  ["{{2.text.token}} {{2.content.0.text.token}}", "abc abc"],
  ["{{1.text.lines.~second.ids.0.number}}", 42],
  ["{{1.text.uuids.0}}", U1],
  ["{{name}} {{1}} {{!1.x}}", "{{name}} {{1}} {{1.x}}"],
])("%s is %j", ([written, value]) => {
  const items = [
    { id: 7, title: "Tea and Oats" },
    { id: 8, title: "Oats" },
  ];
  const replies = [
    {
      ...saying(`first ${U1}\nsecond, at 2026-03-01T12:00:00Z: #42`),
      structuredContent: { items },
    },
    saying('{"token":"abc"}'),
  ];
  expect(resolved(written, replies)).toEqual(value);
});

test.for([
  ['{"error": "no key"}', true],
  ['{"success": false}', true],
  ["Error: no such city", true],
  ["❌ Failed to fetch", true],
  ["KeyError: 'city'", true],
  ['{"error": null, "temperature": 3}', false],
  ['["Error: a line of the log"]', false],
  ["Error handling in Go", false],
  ["No errors were found.", false],
])("%s hides an error: %s", ([forModel, hides]) => {
  expect(hidesAnError({ status: "success", forModel })).toBe(hides);
});

const shown = (...replies) =>
  explain(...replies.map((reply) => read({ tool: "t" }, reply))).join(" ");

const saying = (text) => ({ content: [{ type: "text", text }] });

test("a difference far into a long text is quoted", () => {
  const report = (total) => saying(`${"a line\n".repeat(50)}total: ${total}`);
  expect(shown(report(41), report(42))).toMatch(/First difference.*total: 41.*total: 42/s);
});

test("two images that differ are not called a detail", () => {
  const image = (data) => ({ content: [{ type: "image", mimeType: "image/png", data }] });
  expect(shown(image("AAAA"), image("BBBB"))).toContain("the binary data");
});
