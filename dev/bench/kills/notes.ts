// Each way of changing a note. A change is acknowledged by the server's reply.
import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  callServer,
  emptied,
  requestsFor,
  resultsIn,
  type Scenario,
  type ToolCall,
} from "./run.ts";

const long = (word: string): string => `${word}\n`.repeat(20_000);
const [ONE, TWO, THREE] = [long("one"), long("two"), long("three")];

interface Change {
  call: ToolCall;
  /** The notes after the change, by title. */
  notes: Record<string, string>;
  /** The text that the change must keep in the trash. */
  trashed?: string;
}

const CHANGES: Change[] = [
  { call: ["write", { title: "A", body: ONE }], notes: { A: ONE } },
  { call: ["write", { title: "A", body: TWO, mode: "append" }], notes: { A: ONE + TWO } },
  {
    call: ["write", { title: "A", body: THREE, mode: "overwrite" }],
    notes: { A: THREE },
    trashed: ONE + TWO,
  },
  { call: ["write", { title: "In/B", body: TWO }], notes: { A: THREE, "In/B": TWO } },
  { call: ["delete", { title: "A" }], notes: { "In/B": TWO }, trashed: THREE },
];

function notesIn(dir: string): Record<string, string> {
  return Object.fromEntries(
    globSync("**/*.md", { cwd: dir }).map((path) => [
      path.replace(/\.md$/, ""),
      readFileSync(join(dir, path), "utf8"),
    ]),
  );
}

export const notesWrites: Scenario = async (folder) => {
  const [home, dir] = [join(folder, "home"), join(folder, "notes")];
  const server = { home, args: ["serve", "notes", "--dir", dir] };

  async function check(stdout: string[]): Promise<string> {
    const acknowledged = resultsIn(stdout).length;
    const notes = notesIn(dir);
    const made = [acknowledged, acknowledged + 1].find((count) =>
      isDeepStrictEqual(notes, count === 0 ? {} : CHANGES[count - 1]?.notes),
    );
    assert(made !== undefined, `The notes are wrong after ${acknowledged} acknowledged changes.`);
    const trash = Object.values(notesIn(join(dir, ".trash")));
    for (const { trashed } of CHANGES.slice(0, made))
      assert(!trashed || trash.includes(trashed), "A replaced text is not in the trash.");

    const wasHeld = existsSync(join(dir, ".larkspur.mutex"));
    await callServer(server, [["write", { title: "Next", body: "next" }]]);
    assert(isDeepStrictEqual(notesIn(dir), { ...notes, Next: "next" }), "The next write is wrong.");

    if (made > acknowledged) return "a change with no reply";
    return wasHeld ? "a change begun and not made" : "no change under way";
  }

  return () => {
    for (const each of [home, dir]) emptied(each);
    return {
      ...server,
      requests: requestsFor(CHANGES.map(({ call }) => call)),
      isFinished: (stdout) => resultsIn(stdout).length === CHANGES.length,
      check,
    };
  };
};
