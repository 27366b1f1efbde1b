// Chats with a scripted model and a real store. A turn is acknowledged by its `turn_end` event.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { printable } from "../../../packages/platform/src/printable.ts";
import { appending, startLedger } from "./ledger.ts";
import { type Command, emptied, run, type Scenario } from "./run.ts";

const RELEASE = join(import.meta.dirname, "../../test/released/0.1.0");

/** A chat in `home`, whose model gives these replies. */
function chat(home: string, flags: string[], lines: string[], replies: object[]): Command {
  writeFileSync(join(home, "script.json"), JSON.stringify(replies));
  const common = ["--json", "--store", "threads.db", "--model", "script:script.json"];
  return { home, lines, args: [...common, "--approve", "all", ...flags] };
}

function turnsEnded(stdout: string[]): number {
  return stdout.filter((line) => JSON.parse(line).type === "turn_end").length;
}

function resultsIn(stdout: string[]): string[] {
  const events = stdout.map((line) => JSON.parse(line));
  return events.filter(({ type }) => type === "tool_result").map(({ text }) => text);
}

async function runWithoutError(command: Command): Promise<string[]> {
  const { stdout, stderr } = await run(command);
  const errors = stdout.filter((line) => JSON.parse(line).type === "error");
  assert.deepEqual([stderr, errors], ["", []]);
  return stdout;
}

/** What each `/history` showed. */
function historiesIn(stdout: string[]): string[] {
  return stdout
    .map((line) => JSON.parse(line))
    .filter(({ level, text }) => level === "result" && text.startsWith("Turn 1"))
    .map(({ text }) =>
      printable(text).replace(/^(Turn \d+), with replies from script:script.*/gm, "$1"),
    );
}

/** Three turns of two calls each, in a thread that is compacted on the way, at its tenth turn. */
export const chatTurns: Scenario = async (folder) => {
  const ledger = await startLedger(folder);
  const flags = ["--server", ledger.url, "--thread", "t"];
  const callsOf = (turn: string): string[] => [`${turn}-1`, `${turn}-2`];
  const repliesTo = (turn: string): object[] => [
    { calls: callsOf(turn).map((line) => ({ tool: "write", arguments: appending(line) })) },
    { text: `Done ${turn}` },
  ];

  const start = emptied(join(folder, "start"));
  const earlier = Array.from({ length: 8 }, (_, turn) => `Earlier ${turn}`);
  const echoes = earlier.map((text) => ({ text }));
  const [before = ""] = historiesIn(
    await runWithoutError(chat(start, flags, [...earlier, "/history"], echoes)),
  );
  const turns = ["a", "b", "c"];
  const home = join(folder, "home");

  async function check(stdout: string[]): Promise<string> {
    // The server takes writes in order, so after this turn none of the killed chat's is under way.
    const next = chat(home, flags, ["next", "/history"], repliesTo("next"));
    const later = await runWithoutError(next);
    const [history = ""] = historiesIn(later);
    const ran = ledger.lines();
    assert(history.startsWith(before), "The earlier turns have changed.");
    assert.deepEqual(ran, [...new Set(ran)], "A call ran twice.");

    const stored = history.split("\n\n").slice(earlier.length);
    const acknowledged = [...turns.slice(0, turnsEnded(stdout)), "next"];
    const reported = [...resultsIn(stdout).slice(0, 2 * turnsEnded(stdout)), ...resultsIn(later)];
    for (const turn of [...turns, "next"]) {
      const [text = "", again] = stored.filter((each) => each.includes(`\nuser: ${turn}`));
      const results =
        text.match(/(?<=^tool: ).*(\n {2}.*)*/gm)?.map((each) => each.replaceAll("\n  ", "\n")) ??
        [];
      assert(!again, `Turn ${turn} is stored twice.`);
      if (acknowledged.includes(turn)) {
        assert(text.endsWith(`assistant: Done ${turn}`), `Turn ${turn} was lost:\n${history}`);
        assert.deepEqual(results, reported.splice(0, 2));
      }
      for (const [index, call] of callsOf(turn).entries()) {
        const result = results[index] ?? "";
        if (/outcome is unknown|may have had/.test(result)) continue;
        const problem = `The thread is wrong about whether ${call} ran:\n${text}`;
        assert.equal(result.includes("saved"), ran.includes(call), problem);
      }
    }
    // A machine that is very busy can make a client time out, or lose its connection.
    if (resultsIn([...stdout, ...later]).some((text) => text.startsWith("Error")))
      return "a call that failed on its own";
    if (history.includes("outcome is unknown")) return "a call of unknown outcome";
    return stored.every((text) => text.includes("Done")) ? "whole turns" : "a turn cut short";
  }

  return () => {
    ledger.clear();
    cpSync(start, emptied(home), { recursive: true });
    return {
      ...chat(home, flags, turns, turns.flatMap(repliesTo)),
      isFinished: (stdout) => turnsEnded(stdout) === turns.length,
      check,
    };
  };
};

/**
 * The first chat on a store that 0.1.0 wrote. It migrates the store, and adds a turn to three of
 * its threads.
 */
export const migration: Scenario = async (folder) => {
  const store = gunzipSync(readFileSync(join(RELEASE, "threads.db.gz")));
  const threads: Record<string, { show: string; json: { turns: unknown[] } }> = JSON.parse(
    readFileSync(join(RELEASE, "threads.json"), "utf8"),
  ).threads;
  const continued = ["killed-in-call", "long", "at-second-approval"];
  const home = join(folder, "home");

  /** A chat that opens each of these threads in turn, and sends it the same line. */
  const tour = ([first = "", ...others]: string[], line: string): Command =>
    chat(
      home,
      ["--config", "no-servers.json", "--thread", first],
      [line, ...others.flatMap((name) => [`/threads ${name}`, line])],
      continued.map(() => ({ text: "Heard" })),
    );

  async function check(stdout: string[]): Promise<string> {
    const histories = historiesIn(await runWithoutError(tour(Object.keys(threads), "/history")));
    const ended = turnsEnded(stdout);
    let changed = 0;
    for (const [index, [name, { show, json }]] of Object.entries(threads).entries()) {
      const old = show.trimEnd();
      const asked = `${show}\nTurn ${json.turns.length + 1}\nuser: More`;
      const answered = `${asked}\nassistant: Heard`;
      const isAcknowledged = continued.slice(0, ended).includes(name);
      const allowed =
        name === continued[ended] ? [old, asked, answered] : [isAcknowledged ? answered : old];
      const history = histories[index] ?? "";
      assert(allowed.includes(history), `The thread ${name} is now:\n${history}`);
      if (history !== old) changed++;
    }
    return `a new turn in ${changed} of ${continued.length} threads`;
  }

  return () => {
    writeFileSync(join(emptied(home), "threads.db"), store);
    writeFileSync(join(home, "no-servers.json"), '{"mcpServers": {}}');
    return {
      ...tour(continued, "More"),
      isFinished: (stdout) => turnsEnded(stdout) === continued.length,
      check,
    };
  };
};
