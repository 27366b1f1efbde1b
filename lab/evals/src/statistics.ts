// How sure a measurement is. The unit is the task: its repeated runs are far from independent.

/** The z-score for 95% confidence. */
const Z = 1.959964;

/** The Wilson score interval for a pass rate that was measured on this many tasks. */
export function wilson(share: number, tasks: number): [low: number, high: number] {
  const spread = (Z * Z) / tasks;
  const middle = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + (spread * spread) / 4) / (1 + spread);
  return [share === 0 ? 0 : middle - half, share === 1 ? 1 : middle + half];
}

/**
 * The p-value: the chance of a gap at least this wide, either way, between equally good servers.
 * Each number is one task's passes on one server less those on the other. If the servers are equal,
 * either sign was as likely, so this counts over all choices of sign. With one run of each task,
 * that is McNemar's exact test.
 */
export function pairedPermutationTest(gaps: number[]): number {
  const sizes = gaps.map(Math.abs).filter((size) => size > 0);
  // `chances[n]` is the probability that the tasks which favour the first server do so by `n`
  // passes in all.
  let chances = [1];
  for (const size of sizes) {
    const before = chances;
    chances = Array.from(
      { length: before.length + size },
      (_, n) => ((before[n] ?? 0) + (before[n - size] ?? 0)) / 2,
    );
  }
  const [seen, widest] = [Math.abs(sum(gaps)), sum(sizes)];
  return Math.min(sum(chances.filter((_, n) => Math.abs(2 * n - widest) >= seen)), 1);
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
