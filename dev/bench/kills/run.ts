// Runs the built `larkspur` command, to its end or to a kill.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { LARKSPUR } from "../programs.ts";

/**
 * Sets up one kind of work in a folder. The function that it returns resets the files, and gives a
 * trial to run.
 */
export type Scenario = (folder: string) => Promise<() => Trial>;

interface Trial extends Command {
  /** Whether the process had acknowledged all of its work. */
  isFinished: (stdout: string[]) => boolean;
  /**
   * Checks the files after a kill, and throws at a fault. Otherwise it says in a few words what the
   * kill left.
   */
  check: (stdout: string[]) => Promise<string>;
}

export interface Command {
  args: string[];
  /** The command's `LARKSPUR_HOME`, which is also its working folder. */
  home: string;
  env?: Record<string, string>;
  /** Lines of input, which are piped in all at once. */
  lines?: string[];
  /** JSON-RPC requests for a server. Each is sent when the one before it has been answered. */
  requests?: string[];
}

export interface Kill {
  step: string;
  nth: number;
  /**
   * From inside, the process dies just before the step. From outside, the signal is sent as the step
   * begins, and lands wherever the process has got to, which may be within a commit.
   */
  from: "inside" | "outside";
}

export interface Outcome {
  stdout: string[];
  stderr: string;
  steps: string[];
  wasKilled: boolean;
}

const STEPS = new URL("steps.js", import.meta.url).href;
const HANG_MS = 300_000;

export async function run(command: Command, kill?: Kill): Promise<Outcome> {
  const { args, home, env, lines = [], requests } = command;
  const fatal = kill?.from === "inside" && { FATAL_STEP: kill.step, FATAL_NTH: String(kill.nth) };
  const child = spawn(process.execPath, ["--import", STEPS, LARKSPUR, ...args], {
    cwd: home,
    env: { PATH: process.env.PATH, LARKSPUR_HOME: home, ...env, ...fatal },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    timeout: HANG_MS,
  });

  const steps: string[] = [];
  let seen = 0;
  createInterface(child.stdio[3] as Readable).on("line", (step) => {
    steps.push(step);
    if (kill?.from === "outside" && step === kill.step && ++seen === kill.nth)
      child.kill("SIGKILL");
  });

  const stdout: string[] = [];
  const sendNext = (): unknown => {
    const request = requests?.[stdout.length];
    return request ? child.stdin.write(`${request}\n`) : child.stdin.end();
  };
  createInterface(child.stdout).on("line", (line) => {
    stdout.push(line);
    if (requests) sendNext();
  });
  // A process that is killed stops reading.
  child.stdin.on("error", () => {});
  if (requests) sendNext();
  else child.stdin.end(lines.map((line) => `${line}\n`).join(""));

  const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, "close")]);
  return { stdout, stderr, steps, wasKilled: signal === "SIGKILL" };
}

export type ToolCall = [name: string, input: Record<string, unknown>];

/** The handshake, and then the calls. */
export function requestsFor(calls: ToolCall[]): string[] {
  const clientInfo = { name: "bench", version: "1.0.0" };
  return [
    {
      method: "initialize",
      params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo },
    },
    ...calls.map(([name, input]) => ({ method: "tools/call", params: { name, arguments: input } })),
  ].map((request, id) => JSON.stringify({ jsonrpc: "2.0", id, ...request }));
}

/** The structured results of the calls that were answered. None may have failed. */
export function resultsIn(stdout: string[]): unknown[] {
  return stdout.slice(1).map((line) => {
    const { result } = JSON.parse(line);
    assert(result && !result.isError, `A call failed: ${line}`);
    return result.structuredContent;
  });
}

/** Starts a server, which must answer every call with no warning. */
export async function callServer(server: Command, calls: ToolCall[]): Promise<unknown[]> {
  const { stdout, stderr } = await run({ ...server, requests: requestsFor(calls) });
  assert.deepEqual([stderr, stdout.length], ["", calls.length + 1]);
  return resultsIn(stdout);
}

export function emptied(folder: string): string {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}
