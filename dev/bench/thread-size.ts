// What a turn costs in a long thread, against a short one. Each turn is about 1 KB: a question, a
// real tool call and an answer, through the built command with a scripted model, which is instant.
//
//   npm run bench:threads -- [SHORT LONG [FLAGS OF THE CHAT…]]
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { withFields } from "../../client/src/messages.ts";
import { openStore } from "../../client/src/threads/store.ts";
import { Thread } from "../../client/src/threads/thread.ts";
import { cpuOf, interleave, machine, median, memoryOf } from "./measure.ts";
import { inScratchFolder, LARKSPUR } from "./programs.ts";

/**
 * The context is small, so that the cost of sending it does not hide the cost of the thread's
 * length.
 */
const CONTEXT_TOKENS = 8192;
const THREAD = "bench";

/** The mean of many turns is taken, so that work which is done only every few turns counts too. */
const TURNS = { copied: 10, warmUp: 100, timed: 100 };
const REOPENINGS = 3;

interface Chat {
  pid: number;
  turn: () => Promise<void>;
  close: () => Promise<void>;
}

const [short = "500", long = "5000", ...flags] = process.argv.slice(2);
const lengths = [Number(short), Number(long)];
const least = TURNS.copied + TURNS.warmUp + TURNS.timed;
if (!lengths.every((length) => length >= least && length % TURNS.copied === 0))
  throw new Error(`Give two numbers of turns: multiples of ${TURNS.copied}, from ${least} up.`);

function filler(length: number): string {
  return Array.from({ length }, () => Math.random().toString(36)[2]).join("");
}

function startChat(home: string): Chat {
  const call = { tool: "get_air_quality", arguments: { location: "San Francisco" } };
  const script = Array.from({ length: least }, () => [{ calls: [call] }, { text: filler(500) }]);
  writeFileSync(join(home, "script.json"), JSON.stringify(script.flat()));

  const args = [
    ...["--json", "--server", "weather --provider sample", "--model", "script:script.json"],
    ...["--thread", THREAD, "--context-tokens", String(CONTEXT_TOKENS), ...flags],
  ];
  const child = spawn(process.execPath, [LARKSPUR, ...args], {
    cwd: home,
    env: { ...process.env, LARKSPUR_HOME: home },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid ?? 0,
    async turn() {
      child.stdin.write(`${filler(300)}\n`);
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const event = JSON.parse(line.value);
        if (event.type === "error" || event.isError) throw new Error(event.text);
        if (event.type === "turn_end") return;
      }
      throw new Error("The chat ended in the middle of a turn.");
    },
    async close() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}

async function chatFor(turns: number, home: string): Promise<void> {
  const chat = startChat(home);
  for (let turn = 0; turn < turns; turn++) await chat.turn();
  await chat.close();
}

/** Makes a thread of that many turns from copies of a few real ones, and stores it as a fork would. */
async function seed(turns: number, home: string): Promise<void> {
  mkdirSync(home);
  await chatFor(TURNS.copied, home);
  const store = await openStore(undefined, home);
  const thread = await Thread.open(store, THREAD);
  const copies = Array.from({ length: turns / TURNS.copied }, () => thread.messages).flat();
  await thread.replace(copies.map((message) => withFields(message, { id: randomUUID() })));
  await thread.close();
  await store.close();
}

function storeMegabytes(home: string): number {
  const sizes = readdirSync(home)
    .filter((name) => name.startsWith("threads.db"))
    .map((name) => statSync(join(home, name)).size);
  return sizes.reduce((sum, size) => sum + size, 0) / 1e6;
}

function printRow(label: string, cells: string[]): void {
  console.log(label.padEnd(48) + cells.map((cell) => cell.padStart(12)).join(""));
}

function report(label: string, values: number[]): void {
  const [first = Number.NaN, second = Number.NaN] = values;
  printRow(label, [first.toFixed(1), second.toFixed(1), (second / first).toFixed(2)]);
}

await inScratchFolder(async (folder) => {
  console.log(`${machine()}, a context of ${CONTEXT_TOKENS} tokens`);
  printRow("", [`Turn ${short}`, `Turn ${long}`, "Ratio"]);
  const homeOf = (index: number): string => join(folder, String(index));
  const homes = [...lengths.keys()].map(homeOf);
  for (const [index, length] of lengths.entries())
    await seed(length - TURNS.warmUp - TURNS.timed, homeOf(index));

  const chats = homes.map(startChat);
  const turns = chats.map(({ turn }) => turn);
  await interleave(TURNS.warmUp, turns);
  const cpuBefore = chats.map(({ pid }) => cpuOf(pid));
  const times = await interleave(TURNS.timed, turns);
  const cpu = chats.map(({ pid }, index) => (cpuOf(pid) - (cpuBefore[index] ?? 0)) / TURNS.timed);
  const means = times.map((each) => each.reduce((sum, time) => sum + time) / each.length);
  const slowest = times.map((each) => Math.max(...each));
  const memory = chats.map(({ pid }) => memoryOf(pid).peak);

  report(`A turn, mean of the last ${TURNS.timed} (ms)`, means);
  report("… the chat's CPU time (ms)", cpu);
  report("… the slowest (ms)", slowest);
  report("The chat's peak memory (MB)", memory);
  report("The store and its write-ahead log, open (MB)", homes.map(storeMegabytes));
  for (const chat of chats) await chat.close();
  report("The store, closed (MB)", homes.map(storeMegabytes));

  const reopenings = homes.map((home) => () => chatFor(1, home));
  report("Reopen, one turn and exit (ms)", (await interleave(REOPENINGS, reopenings)).map(median));
});
