// The time limits on a learner's program are for an idle machine. `grade` stretches them for its
// second try at an answer that ran out of time.

const SAMPLE_MILLISECONDS = 100;
const MOST = 10;

let slowdown = 1;

/** A time limit, stretched by the load that `allowForLoad` has found. */
export function allowed(limit: number): number {
  return limit * slowdown;
}

/** Measures how long a fixed amount of CPU time takes to get, which every system can tell. */
export function allowForLoad(): void {
  const [start, before] = [performance.now(), process.cpuUsage()];
  let used = 0;
  while (used < SAMPLE_MILLISECONDS) {
    const { user, system } = process.cpuUsage(before);
    used = (user + system) / 1000;
  }
  const measured = Math.round((performance.now() - start) / used);
  slowdown = Math.min(Math.max(slowdown, measured), MOST);
}
