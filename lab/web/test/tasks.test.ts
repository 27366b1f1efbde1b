import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { tasksPage } from "../src/tasks.ts";

test("the Tasks view draws what eval run --json printed", { tags: "slow" }, async () => {
  const cwd = scratchFolder({
    "tasks.json": JSON.stringify([{ ask: "Find <b>tea</b>", expect: { tool: "search" } }]),
    "replies.json": JSON.stringify([{ calls: [{ tool: "read", arguments: { title: "Tea" } }] }]),
  });
  const model = `--model=script:${join(cwd, "replies.json")}`;
  const args = ["eval", "run", "notes", "--tasks=tasks.json", "--first-call", "--json", model];
  const score = JSON.parse((await larkspur(args, { cwd })).stdout);
  expect(tasksPage(score)).toMatch(
    /notes passed 0 of 1.*<td>search<.td><td>read<.td>.*Find &lt;b&gt;tea/s,
  );

  // The page sends no transcripts.
  score.runs[0].transcript = [];
  expect(tasksPage(score)).not.toContain("<pre>");
  expect(() => tasksPage({ runs: 1 })).toThrow("That is not what");
});
