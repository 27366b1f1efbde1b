// Finds the tasks that can't be run or judged on a server, before any model is loaded.
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import type { Task } from "./file.ts";
import { type FixtureOptions, withFixture } from "./fixture.ts";
import { offeredName } from "./judge.ts";

type Settings = FixtureOptions & { servers: ServerEntry[] };

/** Refuses a task that `--first-call` could only pass or fail for the wrong reason. */
export function checkFirstCall(tasks: Task[]): void {
  for (const { where, setup, expect } of tasks) {
    if (setup.length > 0)
      throw new UsageError(
        `${where} has a "setup", and judging the first call sends no call to the server. Remove the task, or run it in full.`,
      );
    if (!expect.tool && !expect.forbid)
      throw new UsageError(
        `${where} says nothing about the first call. Give its "expect" a "tool" or a "forbid", or run it in full.`,
      );
  }
}

/** Starts each server once, to find the tasks that name a tool which it lacks. */
export async function checkTools(tasks: Task[], settings: Settings): Promise<void> {
  const { notify, firstCall } = settings;
  const known = new Set<string>();
  for (const entry of settings.servers) {
    await withFixture(entry, settings, async ({ server, harness }) => {
      await harness.start();
      const offered = new Set(server.tools.map(({ name }) => name));
      const kept = harness.tools.map(({ name }) => name);
      for (const name of [...offered, ...kept]) known.add(name);

      for (const { where, setup, expect } of tasks) {
        const sent = firstCall ? [] : [...setup, expect.stored];
        const unknown = sent.find((call) => call && !kept.includes(call.tool));
        if (unknown)
          throw new UsageError(
            `${where}: ${harness.name} has no tool ${unknown.tool}. It has ${kept.join(", ") || "none"}.`,
          );
        if (expect.tool && !expect.tool.some((name) => offered.has(offeredName(name, server)))) {
          const names = expect.tool.join(" or ");
          notify("warning", `${server.name} has no ${names}, so a task that expects it will fail.`);
        }
      }
    });
  }

  for (const { where, expect } of tasks) {
    if (firstCall && (expect.stored || expect.answer_contains))
      notify(
        "warning",
        'Only the first call is judged, so "stored" and "answer_contains" are not.',
      );
    if (Object.keys(expect).length === 0)
      notify("warning", `${where} expects nothing, so any answer will pass.`);
    const forbidden = Array.isArray(expect.forbid) ? expect.forbid : [];
    const unknown = forbidden.filter((name) => !known.has(name)).join(" or ");
    if (!unknown) continue;
    // A list may name the tool of each variant, of which only one is being measured.
    if (forbidden.some((name) => known.has(name)))
      notify("warning", `A task forbids ${unknown}, and there is no such tool here.`);
    else
      throw new UsageError(
        `${where} forbids ${unknown}, and there is no such tool, so that could never fail. The tools are ${[...known].join(", ") || "none"}.`,
      );
  }
}
