import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./scratch.ts";

export interface Launch {
  env?: Record<string, string>;
  cwd?: string;
}

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** The output so far, which grows as the program runs. */
  output: Outcome;
  done: Promise<Outcome>;
}

/** The built `larkspur` command. */
export const LARKSPUR = new URL("../../../cli/launcher/larkspur.js", import.meta.url);

/** Lets a Node process use the code that others have compiled. It is Node's own default folder. */
export const COMPILE_CACHE = { NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache") };

/** An empty `LARKSPUR_HOME` and none of the developer's keys, so that no test reaches a real service. */
export function isolatedEnv(env: Launch["env"] = {}): NodeJS.ProcessEnv {
  const { PATH, HOME, SYSTEMROOT } = process.env;
  return { PATH, HOME, SYSTEMROOT, ...COMPILE_CACHE, LARKSPUR_HOME: scratchFolder(), ...env };
}

/** The program of a bundled server as users run it, which starts in a third of its source's time. */
export function builtServer(name: string): URL {
  return new URL(`../../../servers/${name}/dist/main.js`, import.meta.url);
}

/** Starts a script in an empty folder, with an isolated environment. */
export function startScript(script: URL, args: string[], { env, cwd }: Launch = {}): Running {
  const child = spawn(process.execPath, [fileURLToPath(script), ...args], {
    cwd: cwd ?? scratchFolder(),
    env: isolatedEnv(env),
  });

  const output: Outcome = { status: null, stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  // A program that refuses to start never reads its input.
  child.stdin.on("error", () => {});
  const done = once(child, "close").then(([status]) => Object.assign(output, { status }));
  onTestFinished(async () => {
    child.kill();
    await done;
  });
  return { child, output, done };
}

/** Runs `larkspur ARGS` to its end, with the given input piped in. */
export function larkspur(
  args: string[],
  { input = "", ...launch }: Launch & { input?: string | Buffer } = {},
): Promise<Outcome> {
  const { child, done } = startScript(LARKSPUR, args, launch);
  child.stdin.end(input);
  return done;
}
