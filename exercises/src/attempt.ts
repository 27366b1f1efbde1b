// One run of an exercise's checks.
import { redacted } from "@larkspur/host/secrets";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { Check } from "./api.ts";
import { type Answer, openBench } from "./bench/bench.ts";
import { CheckFailure, Evidence, ProgramFailure } from "./bench/evidence.ts";
import { allowed } from "./bench/patience.ts";
import { type LoadedCheck, loadChecks } from "./checks-file.ts";
import { diagnosis, isPython } from "./diagnosis.ts";

/** The time limit for a whole check, in case its own code hangs. Requests have shorter limits. */
const CHECK_SECONDS = 60;

export const NO_CRASH = "an answer, from a program that neither crashes nor hangs";

export interface Failure {
  sent: string;
  received: string;
  expected: string;
  hint: string;
}

export type Verdict = { name: string; points: number; hidden?: true } & (
  | { passed: true }
  | ({ passed: false } & Failure)
  | { passed: false; skipped: true }
);

export interface Attempt {
  verdicts: Promise<Verdict[]>;
  /** Ends every process that the checks have started. It is also called when the checks finish. */
  close: () => Promise<void>;
}

export function attempt(checksFile: string, learnerAnswer: Answer, seed: string): Attempt {
  const evidence = new Evidence();
  const { bench, redact, close } = openBench(learnerAnswer, seed, evidence);
  const { stopSignal } = learnerAnswer.connectOptions;
  stopSignal?.addEventListener("abort", close);
  const verdicts = loadChecks(checksFile, bench)
    .then((checks) =>
      runAll(isPython(learnerAnswer.entry) ? checks.map(inPython) : checks, evidence, stopSignal),
    )
    .then((all) => redacted(all, redact));
  const finish = (): Promise<void> => {
    stopSignal?.removeEventListener("abort", close);
    return close();
  };
  return { verdicts: verdicts.finally(finish), close };
}

/** Rounds the sum, since 0.1 + 0.2 is not quite 0.3. */
export function sumOfPoints(all: { points: number }[]): number {
  return Number(all.reduce((sum, { points }) => sum + points, 0).toFixed(6));
}

function inPython(check: LoadedCheck): LoadedCheck {
  return { ...check, hint: check.pythonHint ?? check.hint };
}

async function runAll(
  checks: LoadedCheck[],
  evidence: Evidence,
  stopSignal?: AbortSignal,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  let broken = false;
  for (const check of checks) {
    const { name, points } = check;
    if (broken || stopSignal?.aborted) {
      verdicts.push({ name, points, passed: false, skipped: true });
      continue;
    }
    evidence.clear();
    try {
      await withTimeout(check.run);
      verdicts.push({ name, points, passed: true });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      broken = error instanceof ProgramFailure || evidence.cause !== undefined;
      verdicts.push({ name, points, passed: false, ...explain(error, check, evidence) });
    }
  }
  return verdicts;
}

async function withTimeout(run: Check["run"]): Promise<void> {
  const late = Promise.withResolvers<void>();
  const reason = new Error(`it did not end within ${allowed(CHECK_SECONDS)} s`);
  const timer = setTimeout(() => late.reject(reason), allowed(CHECK_SECONDS) * 1000);
  try {
    await Promise.race([run(), late.promise]);
  } finally {
    clearTimeout(timer);
  }
}

function explain(error: unknown, check: Check, { sent, received, cause }: Evidence): Failure {
  const failure = {
    sent: sent.join("\n") || "nothing",
    received: typeof received === "string" ? received : JSON.stringify(received ?? null),
  };
  const own = (error instanceof CheckFailure && error.hint) || check.hint;
  const hint = cause ?? diagnosis(failure.received) ?? own;
  if (error instanceof CheckFailure) return { ...failure, expected: error.message, hint };
  if (error instanceof ProgramFailure) {
    return {
      ...failure,
      // The host's error suggests a longer timeout, which a learner can't set in an exercise.
      received: error.message.replace(/ A "timeout" in its config entry[^.]*\./, ""),
      expected: NO_CRASH,
      hint:
        diagnosis(error.message) ??
        "Run it by hand, and read its stderr. If it hangs, look for a loop or a promise that never ends, or a server that is never connected to stdio.",
    };
  }
  const expected = `a reply that the check can use; it stopped with: ${messageOf(error)}`;
  return { ...failure, expected, hint };
}
