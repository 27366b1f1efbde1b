// Parses in another process, so that no file stops a server from answering, or ends it by taking
// all its memory. background.ts is that process.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { serialQueue } from "@larkspur/platform/async";
import type { Job, Jobs, Reply } from "./background.ts";

/** For each job. The seconds are of processor time. */
export const LIMITS = { megabytes: 2048, seconds: 60, secondsPerMegabyte: 10 };
const IDLE_MS = 2000;

// The signals of a crash. Any other, even the system's kill for memory, may be another program's doing.
const CRASH = /^SIG(?:ABRT|SEGV|ILL|TRAP)$/;
// Windows has no signals, and there Node aborts with this status.
const ABORTED = 134;

/** A file took more time or memory than it may have. */
export class OverLimitError extends Error {
  constructor(problem: string) {
    super(`${problem}; split it, or save it again to have it tried once more`);
  }
}

/** Does one job at a time, so that one which is stopped takes no other with it. */
export class Parser {
  readonly #keepsProgramAlive: boolean;
  readonly #enqueue = serialQueue();
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor({ keepsProgramAlive }: { keepsProgramAlive: boolean }) {
    this.#keepsProgramAlive = keepsProgramAlive;
  }

  /** `size` is that of the file or text, which earns the job more time. */
  run<Name extends keyof Jobs>(
    name: Name,
    args: Parameters<Jobs[Name]>,
    size: number,
  ): ReturnType<Jobs[Name]> {
    const seconds = LIMITS.seconds + Math.floor(size / 2 ** 20) * LIMITS.secondsPerMegabyte;
    const job = { name, args, seconds, megabytes: LIMITS.megabytes };
    return this.#enqueue(() => this.#send(job)) as ReturnType<Jobs[Name]>;
  }

  /** Fails the job in hand, and any later one. */
  close(): void {
    this.#isClosed = true;
    this.#stop();
  }

  async #send(job: Job): Promise<unknown> {
    const { PROGRAM } = await import("./background.ts");
    if (this.#isClosed) throw new Error("its parser was closed");
    clearTimeout(this.#idle);
    if (!this.#child?.connected) {
      // A parser may print, and a server's stdout is the MCP channel.
      this.#child = fork(PROGRAM.file, [PROGRAM.argument], {
        execArgv: [],
        serialization: "advanced",
        stdio: ["ignore", "ignore", "ignore", "ipc"],
      });
    }
    const child = this.#child;
    setRef(child, this.#keepsProgramAlive);
    const { value, problem, limit, isReusable } = await ask(child, job);
    setRef(child, false);
    if (isReusable) this.#idle = setTimeout(() => this.#stop(), IDLE_MS).unref();
    else this.#stop();

    if (limit) throw new OverLimitError(`reading it is over the limit of ${limit}`);
    if (problem) throw Object.assign(new Error(problem.message), problem);
    return value;
  }

  #stop(): void {
    this.#child?.kill();
    this.#child = undefined;
  }
}

async function ask(child: ChildProcess, job: Job): Promise<Reply> {
  const answered = new AbortController();
  // If the job can't be sent, the process has ended, and its own event says why.
  child.send?.(job, () => {});
  return Promise.race([
    once(child, "message", answered).then(([reply]) => reply),
    once(child, "close", answered).then(([status, signal]) => {
      if (CRASH.test(signal) || status === ABORTED)
        throw new OverLimitError("its parser crashed, most likely for lack of memory");
      const message = `its parser was interrupted (${signal ?? `status ${status}`}); search again`;
      return { problem: { message, code: "ERR_PARSER_INTERRUPTED" } };
    }),
  ]).finally(() => answered.abort());
}

function setRef(child: ChildProcess, keepsProgramAlive: boolean): void {
  for (const handle of [child, child.channel]) handle?.[keepsProgramAlive ? "ref" : "unref"]();
}
