// The snapshots and task results that each release wrote must still open.
import { readFileSync } from "node:fs";
import { LARKSPUR } from "@larkspur/testing/program";
import { describe, expect, test } from "vitest";
import { openLab } from "../../../lab/web/test/open-lab.ts";
import { copyOf, fixture, printed, recorded, releasesWith, shopFolder } from "./releases.ts";

const SNAPSHOT = "shop.snapshot.json";

describe.for(releasesWith(SNAPSHOT))("a snapshot from %s", (release) => {
  const { calls, definitions, answers } = recorded(release, "snapshot-read.json");

  async function compareWith(server, status) {
    const snapshot = copyOf(release, SNAPSHOT);
    const args = ["compare", snapshot, server, "--config", "config.json", "--json"];
    const result = JSON.parse(await printed(LARKSPUR, args, { cwd: shopFolder(), status }));
    expect(readFileSync(snapshot)).toEqual(readFileSync(fixture(release, SNAPSHOT)));
    return result;
  }

  test("passes its server on another day, in another folder and with other ids", async () => {
    expect(await compareWith("shop", 0)).toMatchObject({
      same: true,
      problems: [],
      definitions: [],
      calls: calls.map(({ request }) => ({ request, same: true })),
    });
  });

  test("holds each definition and answer against a server that has changed", async () => {
    const result = await compareWith("changed", 1);
    expect(result.calls).toMatchObject(calls.map((call) => ({ ...call, same: false })));
    for (const definition of definitions)
      expect(result.definitions).toContainEqual(expect.objectContaining(definition));
  });

  test("answers as a server", { tags: "slow" }, async () => {
    for (const { args, status, result } of answers) {
      const [command, ...rest] = args;
      const words = [command, copyOf(release, SNAPSHOT), ...rest, "--json"];
      expect(JSON.parse(await printed(LARKSPUR, words, { status }))).toMatchObject(result);
    }
  });
});

test.for(releasesWith("task-results.json"))(
  "the lab shows every server, task, verdict and difference in the task results of %s",
  async (release) => {
    const result = recorded(release, "task-results.json");
    const { ask } = await openLab();
    const { id, error } = await ask("evals/open", { file: "results.json", text: JSON.stringify(result) });
    expect(error).toBeUndefined();
    const { sides, tasks, report } = await ask("evals/summary", { id });

    for (const { name } of result.definitions) expect(report).toContain(name);
    const scores = Object.values(result.tasks);
    expect(sides).toMatchObject(
      scores.map(({ server, passed, total }) => ({ label: expect.stringContaining(server), passed, total })),
    );
    const shown = await Promise.all(tasks.map(({ task }) => ask("evals/task", { id, task })));
    for (const [index, { runs }] of scores.entries())
      expect(shown.flatMap((task) => task[index])).toMatchObject(
        runs.map(({ ask, passed, reason, transcript }) => ({
          ask,
          passed,
          reason,
          transcript: transcript.map(({ role, text }) => ({ role, text })),
        })),
      );
  },
);
