// Parses in a worker thread, so that no file stops a server from answering, or ends it by taking
// all its memory. This file is both ends. In a bundle it is a file of its own, if `import()` loads it.

import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { serialQueue } from "@larkspur/platform/async";
import { codeOf, messageOf } from "@larkspur/platform/errors";
import type { OfficeFormat } from "./formats.ts";

const ROLE = "larkspur documents";
/** For each job. */
export const LIMITS = { megabytes: 2048, seconds: 60, secondsPerMegabyte: 10 };
const IDLE_MS = 2000;

// A Buffer arrives as a plain Uint8Array.
const buffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

// A parser is loaded only when a file of its format is met.
const JOBS = {
  chunk: async (text: string, path: string) => (await import("./chunks.ts")).chunkPage(path, text),
  html: async (bytes: Uint8Array) => (await import("./html/read.ts")).readHtml(buffer(bytes)),
  pdf: async (bytes: Uint8Array) => (await import("./pdf/read.ts")).readPdf(buffer(bytes)),
  office: async (bytes: Uint8Array, format: OfficeFormat) =>
    (await import("./office/read.ts")).readOffice(buffer(bytes), format),
};
type Jobs = typeof JOBS;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
const enqueue = serialQueue();

/** Jobs run one at a time, so that one which is stopped takes no other with it. */
export function inBackground<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): ReturnType<Jobs[Name]> {
  const seconds = LIMITS.seconds + Math.floor(args[0].length / 2 ** 20) * LIMITS.secondsPerMegabyte;
  return enqueue(() => send({ name, args }, seconds)) as ReturnType<Jobs[Name]>;
}

async function send(job: object, seconds: number): Promise<unknown> {
  clearTimeout(idle);
  worker ??= new Worker(import.meta.filename, {
    workerData: ROLE,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.megabytes, stackSizeMb: 32 },
  }).on("error", stop);
  worker.ref();
  worker.postMessage(job);

  const signal = AbortSignal.timeout(seconds * 1000);
  const [{ value, problem }] = await once(worker, "message", { signal }).catch((cause) => {
    stop();
    if (!signal.aborted && codeOf(cause) !== "ERR_WORKER_OUT_OF_MEMORY") throw cause;
    const limit = signal.aborted ? `${seconds} seconds` : `${LIMITS.megabytes} MB of memory`;
    throw new Error(`reading it is over the limit of ${limit}; split it`, { cause });
  });
  worker?.unref();
  idle = setTimeout(stop, IDLE_MS).unref();
  if (problem) throw Object.assign(new Error(problem.message), problem);
  return value;
}

function stop(): void {
  void worker?.terminate();
  worker = undefined;
}

if (workerData === ROLE) {
  parentPort?.on("message", async ({ name, args }: { name: keyof Jobs; args: [never, never] }) => {
    const job: (...args: [never, never]) => Promise<unknown> = JOBS[name];
    const reply = await job(...args).then(
      (value) => ({ value }),
      (error) => ({ problem: { message: messageOf(error), code: codeOf(error) } }),
    );
    parentPort?.postMessage(reply);
  });
}
