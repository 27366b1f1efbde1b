// Which of a reply's calls run together.
import type { PendingCall, ValidCall } from "./state.ts";

/** The most calls that run at once, so that a reply of hundreds does not flood a server. */
const MAX_BATCH = 16;

/**
 * The calls that run next: the read-only calls at the front of the list, or else the first call
 * alone. So a write begins after every earlier call has ended, and ends before any later one begins.
 */
export function nextBatch(calls: PendingCall[]): PendingCall[] {
  const front = calls.slice(0, MAX_BATCH);
  const firstWrite = front.findIndex((call) => !("refusal" in call || call.readOnly));
  return firstWrite < 0 ? front : front.slice(0, Math.max(firstWrite, 1));
}

/** The first call of the next batch that is neither approved nor refused. The batch waits for it. */
export function nextUndecided(calls: PendingCall[]): ValidCall | undefined {
  return nextBatch(calls).find((call): call is ValidCall => !("refusal" in call || call.approved));
}
