import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolNames } from "@larkspur/testing/chat";
import { chat } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

/** A model that makes the given calls for as long as it has tools, and else says what it was told. */
async function chatWith(callsAt, lines = ["Go"]) {
  let round = 0;
  const model = await serveModel(({ tools, messages }) => {
    const calls = tools && callsAt(round++);
    return calls ? { calls } : `Told: ${messages[0].content.split("). ").at(-1)}`;
  });
  const config = configFile({ odd: oddServer({ tools: ["a", "b", "tick"] }) });
  return { model, ...(await chat(["--config", config, "--approve", "all"], lines, model.env)) };
}

test.for([
  ["one call", () => [["a", {}]], 3],
  ["keys in another order", (n) => [["missing", n % 2 ? { x: 1, y: 2 } : { y: 2, x: 1 }]], 3],
  ["two calls in turn", (n) => [[n % 2 ? "a" : "b", {}]], 5],
  ["two calls in either order", (n) => (n % 2 ? ["a", "b"] : ["b", "a"]).map((t) => [t, {}]), 6],
  ["a result that goes to and fro", () => [["tick", { modulo: 2 }]], 6],
])("a loop of %s ends in an answer", async ([, callsAt, count]) => {
  const { results, answer, warnings, status, model } = await chatWith(callsAt);
  expect(results).toHaveLength(count);
  expect(answer).toMatch(/^Told: The same calls gave the same results 3 times.*Answer from/);
  expect(warnings).toEqual([expect.stringMatching(/same results.*go on/)]);
  expect([status, toolNames(model.requests.at(-1)), model.refusals]).toEqual([0, [], []]);
});

test("results that change are no loop, even with the same wait between them", async () => {
  const { results, warnings } = await chatWith((n) => n < 12 && [[n % 2 ? "a" : "tick", {}]]);
  expect([results.length, warnings]).toEqual([12, []]);
});

test("when the rounds run out the model answers, and the user can tell it to go on", async () => {
  const { results, answer, status, model } = await chatWith(
    (n) => n < 27 && [["a", { n }]],
    ["Go", "Go on"],
  );
  expect(answer).toMatch(/^Told: This turn has had its 25 rounds/);
  expect(model.requests.slice(24, 27).map(({ tools }) => Boolean(tools))).toEqual([
    true,
    false,
    true,
  ]);
  expect([results.length, status]).toEqual([27, 0]);
});

test("a call that is made with no tools on offer is not run, and the thread goes on", async () => {
  const script = join(scratchFolder(), "script.json");
  writeFileSync(
    script,
    JSON.stringify([...Array(4).fill({ calls: [{ tool: "a" }] }), { text: "Hi" }]),
  );
  const args = ["--config", configFile({ odd: oddServer({ tools: ["a"] }) }), "--approve", "all"];
  const { results, errors, answer } = await chat(
    [...args, `--model=script:${script}`],
    ["Go", "Hello"],
  );
  expect([results.length, errors, answer]).toEqual([
    3,
    [expect.stringContaining("no answer")],
    "Hi",
  ]);
});
