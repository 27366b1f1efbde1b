// Cancelling and ordering asynchronous work.

/** As `AbortSignal.any`, where some of the signals may be absent. */
export function anySignal(...signals: (AbortSignal | undefined)[]): AbortSignal {
  return AbortSignal.any(signals.filter((signal) => signal !== undefined));
}

/** A signal that aborts some time after another, with its reason. The wait keeps no process alive. */
export function delayedSignal(signal: AbortSignal | undefined, milliseconds: number): AbortSignal {
  if (signal?.aborted) return signal;
  const late = new AbortController();
  signal?.addEventListener("abort", () => {
    setTimeout(() => late.abort(signal.reason), milliseconds).unref();
  });
  return late.signal;
}

/** Rejects, with the signal's reason, as soon as it aborts, whether or not the work stops. */
export function abortable<T>(signal: AbortSignal | undefined, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export type Queue = <T>(job: () => Promise<T>) => Promise<T>;

/** Runs jobs one at a time, in the order that they were given. One that fails stops no other. */
export function serialQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

/**
 * Lets callers share one piece of lasting work for each key. The first caller starts it, and its
 * signal aborts when it has failed to start, or when every caller's signal has aborted. `others`
 * counts the keys that already have work, so that `start` can refuse one too many.
 */
export function sharedWork(
  start: (key: string, signal: AbortSignal, others: number) => Promise<void>,
): (key: string, signal: AbortSignal) => Promise<void> {
  const running = new Map<
    string,
    { callers: number; end: AbortController; ready: Promise<void> }
  >();
  return async (key, signal) => {
    signal.throwIfAborted();
    const end = new AbortController();
    const work = running.get(key) ?? {
      callers: 0,
      end,
      ready: start(key, end.signal, running.size),
    };
    running.set(key, work);
    work.callers++;
    const leave = (): void => {
      if (--work.callers > 0) return;
      running.delete(key);
      work.end.abort();
    };
    signal.addEventListener("abort", leave);
    await work.ready.catch((error) => {
      signal.removeEventListener("abort", leave);
      if (!signal.aborted) leave();
      throw error;
    });
  };
}
