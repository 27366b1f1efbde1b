// The Evals view, and the reading of saved results.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { readResults } from "../src/evals/results.ts";
import { visit } from "./visit.ts";

const RELEASED = new URL("../../../dev/test/released/0.2.0/task-results.json", import.meta.url);

test("the headline names the best of any number of servers, and its lead over the next", () => {
  const saved = JSON.parse(readFileSync(RELEASED, "utf8"));
  const summaryOf = (...passes) => {
    const scores = passes.map((passed, index) => ({
      ...saved.tasks[index ? "b" : "a"],
      server: "xyz"[index],
      passed,
      total: 9,
    }));
    return readResults(JSON.stringify({ ...saved, tasks: { ...scores } })).summary;
  };
  expect(summaryOf(3, 4)).toMatchObject({
    headline: "y won by 1 task, 4 to 3.",
    couldBeChance: true,
  });
  // The results hold no test of y against z.
  expect(summaryOf(1, 5, 8)).toMatchObject({
    headline: "z won by 3 tasks, 8 to 5.",
    couldBeChance: undefined,
  });
  expect(summaryOf(7, 2, 7).headline).toBe("It is a tie: x and z each passed 7 of 9 tasks.");
  expect(summaryOf()).toMatchObject({
    tasks: [],
    report: expect.stringContaining("book_restaurant"),
  });
  for (const text of ["", "[]", "{}", '{"runs": 1}'])
    expect(() => readResults(text)).toThrow("That is not what");
});

test("the view opens on the winner, has each transcript, and reads the same file afresh", {
  tags: "slow",
}, async (context) => {
  const cwd = scratchFolder({
    "tasks.json": '[{"ask": "<b>Hi</b>", "expect": {"answer_contains": "Hello"}}]',
    "s.json": '[{"text": "Go away"}, {"text": "Hello there"}]',
  });
  const file = join(cwd, "results.json");
  const measure = async (...args) =>
    (await larkspur([...args, "--tasks=tasks.json", "--model=script:s.json", "--json"], { cwd }))
      .stdout;
  // The view had this id when it was called Tasks.
  const { page, field, shows, expectSound } = await visit(context, [], { at: "view=tasks" });
  const picker = field("Open a results file");
  await picker.setInputFiles(join(cwd, "tasks.json"));
  await shows("That is not what");
  await expectSound();

  writeFileSync(
    file,
    `\ufeff${await measure("compare", "notes", "notes:protocol-errors")}`,
    "utf16le",
  );
  await picker.setInputFiles(file);
  await shows("notes:protocol-errors won by 1 task, 1 to 0. could be chance");
  // A browser reports the same file again only if the field is empty.
  expect(await picker.inputValue()).toBe("");
  await page.reload();
  await page.getByText("1. <b>Hi</b>").click();
  await shows("Go away", page.getByRole("region", { name: "Task 1 on A" }));
  await shows("Hello there", page.getByRole("region", { name: "Task 1 on B" }));
  await expectSound();
  await page.getByText("How their definitions and calls differ").click();
  const report = page.frameLocator("iframe").locator("body");
  await shows("Larkspur compare", report);
  expect(await report.evaluate((body) => getComputedStyle(body).maxWidth)).toBe("1050px");

  writeFileSync(file, await measure("eval", "run", "notes"));
  await picker.setInputFiles(file);
  await shows("notes passed 0 of 1 task.");
});
