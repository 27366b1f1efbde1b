// A Node process in the learner's folder that is no stdio server: a client, a test, an HTTP server.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { endTree, startTree } from "@larkspur/host/connections/process-tree";
import { ProgramFailure } from "./evidence.ts";

/** A client starts a server of its own, so it gets longer than a server does. */
const SECONDS = 15;
const KEPT = { characters: 100_000, lines: 12 };

interface Invocation {
  args: string[];
  env?: Record<string, string>;
  /** All that it gets on stdin. */
  input?: string;
}

/** With `files`, the program runs in a copy of the folder that has them. */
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
    // A program that has crashed reads nothing, and its exit says more than the broken pipe.
    this.child.stdin?.on("error", () => {}).end(input);
  }

  /** Waits for it to end by itself, and gives its status. `noun` is what a report calls it. */
  async finish(noun: string): Promise<number> {
    const deadline = { signal: AbortSignal.timeout(SECONDS * 1000) };
    const [status, signal] = await once(this.child, "exit", deadline).catch(() => []);
    await this.end();
    if (typeof status === "number") return status;
    const late = `did not end within ${SECONDS} s of the end of its input`;
    throw this.failure(`The ${noun} ${signal ? `was killed by ${signal}` : late}.`);
  }

  /** Ends it and whatever it has started, and reads the last of its output. */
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
