// Runs a program of the learner's that is not a stdio server: a client, a test or an HTTP server.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { endTree, startTree } from "@larkspur/host/connections/process-tree";
import { ProgramFailure } from "./evidence.ts";
import { allowed } from "./patience.ts";

/**
 * The time limit for a program. It is longer than a server's, since a client must start a server
 * too.
 */
const SECONDS = 15;
const KEPT = { characters: 100_000, lines: 12 };

interface Invocation {
  args: string[];
  env?: Record<string, string>;
  /** The whole of the program's stdin. */
  input?: string;
}

/**
 * Starts a program. With `files`, it runs in a copy of the learner's folder that has those files.
 */
export type Start = (how: Invocation & { files?: Record<string, string> }) => Program;

export class Program {
  stdout = "";
  stderr = "";
  readonly child: ChildProcess;
  readonly #closed: Promise<unknown>;

  constructor(cwd: string, { args, env = {}, input = "" }: Invocation) {
    this.child = startTree({ type: "stdio", command: process.execPath, args, cwd, env });
    this.#closed = once(this.child, "close").catch(() => {});
    for (const stream of ["stdout", "stderr"] as const) {
      this.child[stream]?.setEncoding("utf8").on("data", (text: string) => {
        this[stream] = (this[stream] + text).slice(-KEPT.characters);
      });
    }
    // Ignore a broken pipe: it means that the program has ended, and its exit status says why.
    this.child.stdin?.on("error", () => {}).end(input);
  }

  /**
   * Waits for the program to exit, and returns its status. `noun` names the program in an error.
   */
  async finish(noun: string, seconds = SECONDS): Promise<number> {
    const deadline = { signal: AbortSignal.timeout(allowed(seconds) * 1000) };
    const [status, signal] = await once(this.child, "exit", deadline).catch(() => []);
    await this.end();
    if (typeof status === "number") return status;
    const late = `did not end within ${allowed(seconds)} s of the end of its input`;
    throw this.failure(`The ${noun} ${signal ? `was killed by ${signal}` : late}.`);
  }

  /** Ends the program and its child processes, and waits for the last of its output. */
  async end(): Promise<void> {
    await endTree(this.child);
    await Promise.race([this.#closed, sleep(250)]);
  }

  get stderrTail(): string {
    const lines = this.stderr.trim().split(/\r?\n/).slice(-KEPT.lines).join("\n  ");
    return lines && `The end of its stderr:\n  ${lines}`;
  }

  failure(problem: string): ProgramFailure {
    return new ProgramFailure(`${problem} ${this.stderrTail}`.trim());
  }
}
