// The process that a `Parser` starts. A worker thread does each job, while the main thread measures
// the whole process: a limit on the worker's heap would miss Buffers and WebAssembly's memory.
// In a bundle this is a file of its own, as long as only `import()` loads it.
import { totalmem } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { codeOf, messageOf } from "@larkspur/platform/errors";

export const PROGRAM = { file: import.meta.filename, argument: "larkspur-parser" };

const MEGABYTE = 2 ** 20;
const CHECK_EVERY_MS = 50;

// The system's errors, which say nothing of the file's content. A parser's own codes are dropped.
const SYSTEM_ERROR = /^(?:E[A-Z]+|UNKNOWN)$|MODULE_NOT_FOUND|WORKER_INIT_FAILED/;
// A job has its own limit, so memory that is refused below it is being used by other programs.
const NO_MEMORY = /allocation failed|(?:could not|failed to) allocate|out of memory/i;

const JOBS = {
  read: async (file: string) => (await import("./read.ts")).readDocument(file),
  chunk: async (path: string, text: string) => (await import("./chunks.ts")).chunkPage(path, text),
};
export type Jobs = typeof JOBS;

export interface Job {
  name: keyof Jobs;
  args: unknown[];
  megabytes: number;
  seconds: number;
}

export interface Reply {
  value?: unknown;
  problem?: { message: string; code?: string };
  /** The limit that the job passed. */
  limit?: string;
  /** Whether the process is fit for another job. */
  isReusable?: boolean;
}

function supervise(): void {
  // An ordinary exit would wait for the worker, which may be deep in native code.
  const end = (): void => void process.kill(process.pid, "SIGKILL");
  if (!process.connected) end();
  process.on("disconnect", end);

  let worker: Worker | undefined;
  process.on("message", (job: Job) => {
    // A machine or a container that runs out of memory may stop the server too.
    const allowed = Math.min(process.constrainedMemory() || Infinity, totalmem()) / 2 / MEGABYTE;
    const megabytes = Math.floor(Math.min(job.megabytes, allowed));
    const memory = `${megabytes} MB of memory`;
    const used = (): number => process.memoryUsage.rss() / MEGABYTE;
    const start = process.cpuUsage();

    const reply = (message: Reply): void => {
      clearInterval(checks);
      for (const event of ["message", "error", "exit"]) worker?.removeAllListeners(event);
      process.send?.(message, () => message.isReusable || end());
    };
    // Processor time does not pass while the machine sleeps or runs other programs.
    const checks = setInterval(() => {
      const { user, system } = process.cpuUsage(start);
      if (used() > megabytes) reply({ limit: memory });
      else if ((user + system) / 1e6 > job.seconds)
        reply({ limit: `${job.seconds} seconds of processor time` });
    }, CHECK_EVERY_MS);

    worker ??= new Worker(PROGRAM.file, {
      workerData: PROGRAM.argument,
      resourceLimits: {
        // The heap's limit is the lower, so that garbage is collected before it counts.
        maxOldGenerationSizeMb: megabytes * 0.75,
        // By default, a large workbook would take 100 MB more here, and be read no sooner.
        maxYoungGenerationSizeMb: 24,
        stackSizeMb: 32,
      },
    });
    worker
      // Memory that a job leaves behind would count against the next file.
      .on("message", (done: Reply) => reply({ isReusable: used() < megabytes / 4, ...done }))
      .on("error", (error) =>
        reply(codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? { limit: memory } : failure(error)),
      )
      .on("exit", () => reply(failure("its parser stopped with no result; save it again")))
      .postMessage(job);
  });
}

async function work({ name, args }: Job): Promise<void> {
  // A parser that waits for nothing uses no processor time. With the port let go, its thread exits.
  parentPort?.unref();
  const job = JOBS[name] as (...args: unknown[]) => Promise<unknown>;
  parentPort?.postMessage(await job(...args).then((value) => ({ value }), failure));
  parentPort?.ref();
}

function failure(error: unknown): Reply {
  const causes = causesOf(error);
  if (causes.some(({ message }) => NO_MEMORY.test(message))) {
    const message = "the machine had no memory to spare for it; search again";
    return { problem: { message, code: "ERR_PARSER_INTERRUPTED" }, isReusable: false };
  }
  const code = codeOf(error) ?? "";
  const problem = { message: messageOf(error), ...(SYSTEM_ERROR.test(code) && { code }) };
  // After a trap, a WebAssembly module's state can't be trusted with another file.
  const isTrap = causes.some(({ name }) => name === "RuntimeError");
  return { problem, ...(isTrap && { isReusable: false }) };
}

function causesOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

if (workerData === PROGRAM.argument) parentPort?.on("message", work);
else if (process.argv[2] === PROGRAM.argument) supervise();
