import { join } from "node:path";
import { mismatch } from "@larkspur/compare/match";
import { unicodeForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bookRestaurant, listBookings } from "../../../servers/restaurant/src/tools.ts";
import { datedCopy, withDates } from "../src/dates.ts";
import { readTasks } from "../src/file.ts";
import { pairedPermutationTest, sum, wilson } from "../src/statistics.ts";

const read = (text) => readTasks(join(scratchFolder({ "tasks.json": text }), "tasks.json"));

test.for(
  unicodeForms('// Mine\n[\n{"ask": "Un café, s’il vous plaît",\n"expect": {"tool": "a"}},]\n'),
)("tasks saved as %s are the same tasks", async ([, bytes]) => {
  expect(await read(bytes)).toMatchObject([
    {
      ask: "Un café, s’il vous plaît",
      expect: { tool: ["a"] },
      where: expect.stringContaining("tasks.json:3"),
    },
  ]);
});

test.for([
  ['"expect": {"answer_contain": "x"}', "3: task 1, expect.answer_contain: there is no such key"],
  ['"expects": {}', "3: task 1, expects: there is no such key"],
  ['"name": "x"', "2: task 1, expect: it is missing"],
  ['"expect": {"answer_contains": " "}', "3: task 1, expect.answer_contains: "],
  ['"expect": {"tool": "a", "tool": "b"}', '3: task 1, expect: "tool" is given twice'],
  ['"expect": {"stored": {"tool": "a"}}', '3: task 1, expect.stored: it needs "matches"'],
  ['"expect": {"stored": {"tool": "a", "matches": {"$any": 1}}}', "matches: write a choice as"],
  ['"expect": {"answer_contains": "{{date soon}}"}', "{{date soon}} names no day"],
  ['"expect": {“tool”: "a"}', "3: not valid JSON: use straight double quotes"],
])("a task with %s is refused", async ([rest, message]) => {
  await expect(read(`[\n{"ask": "Hello",\n${rest}}]`)).rejects.toThrow(message);
});

test("dates are filled in, a weekday is never today, and other braces stay", () => {
  const friday = new Date(2027, 11, 31, 23, 59);
  const text = "{{date today+1}}|{{weekday today + 3}}|{{day Friday}}|{{date monday+7}}|{{name}}";
  expect(withDates(text, friday)).toBe("2028-01-01|Monday|7 January|2028-01-10|{{name}}");
});

test.for([
  [{ a: "cafe  X" }, { a: "Café x", b: 1 }, undefined],
  [[{}, { n: 1 }], [{ n: 1 }, { n: 2 }], undefined],
  [{ a: { $any: [1, 2] } }, { a: 2 }, undefined],
  [{ a: { $any: [1, 2] } }, { a: 3 }, "a is 3, not one of [1,2]"],
  [{ $any: [{ a: 1 }, { b: 1 }] }, { b: 2 }, "b is 2, not 1"],
  [{ a: [{ n: 1 }] }, { a: [{ n: 1 }, { n: 1 }] }, "a holds 2, not 1"],
  [[{ n: 1 }, { n: 1 }], [{ n: 1 }, { n: 2 }], "[1].n is 2, not 1"],
  [{ a: "Sales" }, { a: "Sales team" }, 'a is "Sales team", not "Sales"'],
  [{ n: "4" }, { n: 4 }, undefined],
  [{ a: [] }, {}, "a is missing, not a list"],
])("the pattern %j against %j gives %s", ([pattern, value, expected]) => {
  expect(mismatch(pattern, value)).toBe(expected);
});

test.for([
  [0, 20, 0, 0.1611],
  [10, 20, 0.2993, 0.7007],
  [81, 263, 0.2553, 0.3662],
  [20, 20, 0.8389, 1],
])("Wilson's interval for %i of %i is %f to %f", ([passed, total, low, high]) => {
  expect(wilson(passed / total, total)).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
});

test("the chance of a gap is the share of all choices of sign that give one as wide", async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { maxLength: 9 }), (gaps) => {
      const totals = Array.from({ length: 2 ** gaps.length }, (_, signs) =>
        sum(gaps.map((gap, i) => ((signs >> i) & 1 ? gap : -gap))),
      );
      const asWide = totals.filter((total) => Math.abs(total) >= Math.abs(sum(gaps)));
      expect(pairedPermutationTest(gaps)).toBeCloseTo(asWide.length / totals.length, 10);
    }),
    { seed: 8 },
  );
});

test("repeating the runs of a task adds no certainty by itself", () => {
  expect([pairedPermutationTest([1, 1, 1]), pairedPermutationTest([50, 50, 50])]).toEqual([
    0.25, 0.25,
  ]);
});

test.for([26, 27, 28, 29, 30, 31, 32])(
  "on day %i of December, every booking in the restaurant's tasks can be made",
  async (day) => {
    const now = new Date(2027, 11, day, 23, 30);
    const tasks = await readTasks(
      join(import.meta.dirname, "../../../servers/restaurant/tasks.json"),
    );
    for (const { setup, expect: expected } of datedCopy(tasks, now)) {
      for (const bookings of [
        setup.map((call) => call.arguments),
        expected.stored.matches.bookings,
      ]) {
        const desk = { dir: scratchFolder(), now: () => now };
        for (const { restaurant, ...rest } of bookings)
          await bookRestaurant(desk, { restaurant: restaurant.$any?.[0] ?? restaurant, ...rest });
        expect(mismatch({ bookings }, await listBookings(desk, {}))).toBeUndefined();
      }
    }
  },
);
