import type { ServerEntry } from "../entry.ts";

const START_MILLISECONDS = 10_000;
const DOWNLOAD_MILLISECONDS = 120_000;
const CALL_MILLISECONDS = 60_000;
const HANG_MILLISECONDS = 3000;

/** The package runner that an entry starts, if any. It may have to download the server first. */
export function runnerOf({ transport }: ServerEntry): string | undefined {
  const words =
    transport.type === "stdio" ? [transport.command, ...transport.args.slice(0, 2)] : [];
  return words
    .map((word) => /(?:^|[/\\])(npx|uvx|pnpx|bunx|pipx|dlx)(\.\w+)?$/.exec(word)?.[1])
    .find(Boolean);
}

/**
 * A time limit that starts again when progress is reported, and is paused while the user is asked
 * something.
 */
export class Deadline {
  readonly #expired = new AbortController();
  readonly #milliseconds: number;
  #timer: NodeJS.Timeout | undefined;
  #holds = 0;
  #renewedAt = 0;

  constructor(entry: ServerEntry, of: "start" | "call") {
    const toStart = runnerOf(entry) ? DOWNLOAD_MILLISECONDS : START_MILLISECONDS;
    this.#milliseconds = entry.timeout ?? (of === "start" ? toStart : CALL_MILLISECONDS);
    this.renew();
  }

  get signal(): AbortSignal {
    return this.#expired.signal;
  }

  /** Whether some seconds have passed with no answer, no progress and no question for the user. */
  get isHanging(): boolean {
    return this.#holds === 0 && performance.now() - this.#renewedAt > HANG_MILLISECONDS;
  }

  renew(): void {
    this.#renewedAt = performance.now();
    clearTimeout(this.#timer);
    if (this.#holds > 0) return;
    const reason = `it did not answer within ${this.#milliseconds / 1000} s. A "timeout" in its config entry, in milliseconds (or in a Cline file, seconds), allows longer.`;
    this.#timer = setTimeout(() => this.#expired.abort(new Error(reason)), this.#milliseconds);
  }

  async holdDuring<Result>(work: Promise<Result>): Promise<Result> {
    this.clear();
    return work.finally(() => {
      this.#holds--;
      this.renew();
    });
  }

  clear(): void {
    this.#holds++;
    clearTimeout(this.#timer);
  }
}
