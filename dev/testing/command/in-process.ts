// The `larkspur` command, run from its source in the test's own process. Its servers are still real
// processes. It saves loading Node and LangGraph for each run, so use it unless the test is about
// the process itself: a signal, a restart, the bundle, or two runs at once.
import { Console } from "node:console";
import { Readable, Writable } from "node:stream";
import { vi } from "vitest";
import { isolatedEnv, type Launch, type Outcome } from "../src/program.ts";
import { scratchFolder } from "../src/scratch.ts";
import { chatOn } from "./chat.ts";
// LangGraph is imported up front. Loading its many files in the middle of a run would use up the
// time that servers have to start.
import "../../../client/src/session.ts";
import "../../../client/src/threads/thread.ts";
import "../../../client/src/models/choose.ts";

const EVENTS = ["exit", "SIGINT", "SIGTERM", "SIGHUP"] as const;

let runs = 0;
let isRunning = false;

/** Runs `larkspur ARGS` to its end, with the given input piped in. */
export async function larkspur(
  args: string[],
  { input = "", env, cwd = scratchFolder() }: Launch & { input?: string | Buffer } = {},
): Promise<Outcome> {
  if (isRunning)
    throw new Error("Runs at once need a process each: use @larkspur/testing/program.");
  isRunning = true;
  const output = { stdout: "", stderr: "" };
  const restore = [
    simulateExit(),
    replaceStreams(input, output),
    replaceSurroundings(args, isolatedEnv(env), cwd),
  ];
  // Commander exits on a wrong flag. Nothing that is printed after that would have been seen.
  let exited: Outcome | undefined;
  const exit = vi.spyOn(process, "exit").mockImplementation((status) => {
    exited ??= { status: Number(status), ...output };
    throw new Error("The command has exited.");
  });
  try {
    // The query string makes each import a new module, so the command runs again.
    await import(/* @vite-ignore */ `../../../cli/src/main.ts?run=${runs++}`);
    return exited ?? { status: Number(process.exitCode ?? 0), ...output };
  } finally {
    isRunning = false;
    exit.mockRestore();
    process.exitCode = undefined;
    for (const undo of restore) undo();
  }
}

export const chat = chatOn(larkspur);

function replaceStreams(input: string | Buffer, output: Omit<Outcome, "status">): () => void {
  const into = (name: keyof typeof output): Writable =>
    new Writable({
      write(chunk, _encoding, done) {
        output[name] += chunk;
        done();
      },
    });
  const streams = {
    stdin: Readable.from([Buffer.from(input)], { objectMode: false }),
    stdout: into("stdout"),
    stderr: into("stderr"),
  };
  const spies = Object.entries(streams).map(([name, stream]) =>
    vi.spyOn(process, name, "get").mockReturnValue(stream),
  );
  vi.stubGlobal("console", new Console(streams));
  return () => {
    vi.unstubAllGlobals();
    for (const spy of spies) spy.mockRestore();
  };
}

function replaceSurroundings(args: string[], env: NodeJS.ProcessEnv, cwd: string): () => void {
  const before = { argv: process.argv, env: { ...process.env }, cwd: process.cwd() };
  const enter = (place: typeof before): void => {
    process.argv = place.argv;
    process.chdir(place.cwd);
    for (const name of Object.keys(process.env)) delete process.env[name];
    for (const [name, value] of Object.entries(place.env))
      if (value !== undefined) process.env[name] = value;
  };
  enter({ argv: [process.execPath, "larkspur", ...args], env, cwd });
  return () => enter(before);
}

/**
 * Returns a function that runs the exit handlers which a command has added, and removes its signal
 * handlers, as if the process had ended.
 */
function simulateExit(): () => void {
  const before = EVENTS.flatMap((event) => process.rawListeners(event));
  return () => {
    for (const event of EVENTS) {
      for (const listener of process.rawListeners(event)) {
        if (before.includes(listener)) continue;
        if (event === "exit") listener();
        process.off(event, listener);
      }
    }
  };
}
