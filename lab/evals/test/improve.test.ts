import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { halvesOf } from "../src/halves.ts";
import { descriptionIn } from "../src/reword.ts";
import { askOf, helpDesk, jsonFile } from "./help-desk.ts";

const BETTER = "Reads a ticket's status.";
const tasksOf = (count) =>
  jsonFile(
    Array.from({ length: count }, (_, n) => [
      { ask: `Is T-${n} open?`, expect: { tool: "get_ticket", arguments: { id: `T-${n}` } } },
      { ask: `Close T-${n}.`, expect: { tool: "close_ticket" } },
    ]).flat(),
  );

/** A model that reads a ticket only if the description says that the tool does, and writes `wording`. */
const modelThatWrites = (wording) => (request) => {
  const ask = askOf(request);
  if (!request.tools) return ask.includes('the argument "id"') ? "The ticket's id." : wording;
  const isClear = request.tools[0].function.description.startsWith("Reads");
  const args = { id: /T-\d+/.exec(ask)[0] };
  if (ask.startsWith("Close")) return { calls: [["close_ticket", args]] };
  return isClear ? { calls: [["get_ticket", args]] } : "I can't tell.";
};
const improve = (count) => [
  "eval",
  "improve",
  "desk",
  "--tasks",
  tasksOf(count),
  "--out=out/a.variant.json",
];

test("a rewrite that beats chance on tasks that it never saw is saved, and works", async () => {
  const { run, cwd, requests, seen } = await helpDesk(
    modelThatWrites(`Here is the description:\n\n"${BETTER}"`),
  );
  const { status, stdout } = await run(...improve(12));
  expect(stdout).toMatch(/get_ticket\n +Old: Handles a ticket.\n +New: Reads a ticket's status./);
  expect(stdout).toMatch(/Old +6 of 12 .* \d+\nNew +12 of 12 .* \d+ \(\+\d+\)/);
  expect([status, seen("tools/call")]).toEqual([0, []]);
  expect(JSON.parse(readFileSync(join(cwd, "out/a.variant.json"), "utf8")).tools).toEqual({
    get_ticket: { description: BETTER, arguments: { id: { description: "The ticket's id." } } },
  });

  const prompts = requests
    .filter(({ tools }) => !tools)
    .map(askOf)
    .join("\n");
  const tested = requests
    .filter(({ tools }) => tools?.[0].function.description === BETTER)
    .map(askOf);
  expect([tested.length, tested.filter((ask) => prompts.includes(ask))]).toEqual([12, []]);

  const again = await run(
    "eval",
    "run",
    "out/a.variant.json",
    "--first-call",
    "--tasks",
    tasksOf(2),
  );
  expect(again.stdout).toContain("passed 4 of 4");
});

test.for([
  [BETTER, 4, "That could be chance"],
  ["Deals with a ticket.", 12, "It is no better"],
])("the rewrite %j on %i pairs of tasks is not saved", async ([wording, count, reason]) => {
  const { run, cwd } = await helpDesk(modelThatWrites(wording));
  const { status, stdout } = await run(...improve(count));
  expect([status, stdout.replace(/\s+/g, " ")]).toEqual([1, expect.stringContaining(reason)]);
  expect(existsSync(join(cwd, "out/a.variant.json"))).toBe(false);
});

test("a run that is stopped during its test keeps its rewrite", { tags: "slow" }, async () => {
  let isDown = true;
  const model = modelThatWrites(BETTER);
  const { run, requests } = await helpDesk((request) =>
    isDown && request.tools?.[0].function.description === BETTER
      ? { status: 400, message: "no" }
      : model(request),
  );
  const args = improve(12);
  expect((await run(...args)).stdout).toBe("");
  [isDown, requests.length] = [false, 0];
  expect([(await run(...args)).status, requests.length]).toEqual([0, 12]);
});

test("the halves share no wording, split each tool evenly, and ignore the file's order", async () => {
  const task = fc.record({ n: fc.nat(40), isLoud: fc.boolean() }).map(({ n, isLoud }) => ({
    ask: isLoud ? `TASK ${n}!` : `task ${n}`,
    expect: { tool: [`tool${n % 3}`] },
  }));
  const numbers = (tasks) => [...new Set(tasks.map(({ ask }) => Number(/\d+/.exec(ask))))].sort();
  await fc.assert(
    fc.property(fc.array(task, { maxLength: 60 }), (tasks) => {
      const { tuning, heldOut } = halvesOf(tasks);
      const [seen, unseen] = [numbers(tuning), numbers(heldOut)];
      expect(tuning.length + heldOut.length).toBe(tasks.length);
      expect(seen.filter((n) => unseen.includes(n))).toEqual([]);
      expect(numbers(halvesOf(tasks.toReversed()).tuning)).toEqual(seen);
      for (const tool of [0, 1, 2]) {
        const [a, b] = [seen, unseen].map((half) => half.filter((n) => n % 3 === tool).length);
        expect(Math.abs(a - b)).toBeLessThanOrEqual(1);
      }
    }),
    { seed: 28 },
  );
});

test.for([
  ["**Description:** Closes it.", "Closes it."],
  ["Sure! Here’s a better one: “Closes it.”", "Closes it."],
  ['The new text:\r\n\r\n"Closes it."', "Closes it."],
  ["```text\nCloses it.\n```", "Closes it."],
  ['"open" or "closed"', '"open" or "closed"'],
  ["The description of the fault: plain text.", "The description of the fault: plain text."],
])("the reply %j gives the description %j", ([reply, description]) => {
  expect(descriptionIn(reply)).toBe(description);
});
