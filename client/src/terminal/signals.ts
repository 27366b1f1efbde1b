import { constants } from "node:os";

export const STOP_SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * On any of these signals, calls `close` and then exits with the status that a shell gives for that
 * signal. Returns a function that stops listening.
 */
export function closeOnSignals(close: () => Promise<void>, signals = STOP_SIGNALS): () => void {
  const onSignal = (signal: NodeJS.Signals): void => {
    const status = 128 + constants.signals[signal];
    process.exitCode = status;
    void close().finally(() => process.exit(status));
  };
  for (const signal of signals) process.once(signal, onSignal);
  return () => {
    for (const signal of signals) process.off(signal, onSignal);
  };
}
