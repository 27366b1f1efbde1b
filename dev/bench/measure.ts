// What the benchmarks share: timing, taking turns, and reading a process's memory.
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

/** How many milliseconds some work takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Times each rival once a round, and gives their times in the rivals' order. They take turns at
 * going first, so that other load on the machine, and a warm cache, favour none of them.
 */
export async function interleave(
  rounds: number,
  rivals: ((round: number) => unknown)[],
): Promise<number[][]> {
  const runs = rivals.map((work) => ({ work, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    const first = round % runs.length;
    for (const { work, times } of [...runs.slice(first), ...runs.slice(0, first)]) {
      times.push(await timed(() => work(round)));
    }
  }
  return runs.map(({ times }) => times);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** A running process's resident memory, now and at its highest, in millions of bytes. Linux only. */
export function memoryOf(pid: number): { now: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name: string): number =>
    (Number(status.match(new RegExp(`${name}:\\s*(\\d+)`))?.[1]) * 1024) / 1e6;
  return { now: field("VmRSS"), peak: field("VmHWM") };
}

/** The line that says where figures were taken. */
export function machine(): string {
  return `Node ${process.version}, ${process.platform}, ${availableParallelism()} × ${cpus()[0]?.model}`;
}

/** The milliseconds of CPU that a running process has used, in steps of 10. Linux only. */
export function cpuOf(pid: number): number {
  // The fields are counted from the end of the program's name, which may hold spaces.
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
    .replace(/^.*\) /s, "")
    .split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10;
}
