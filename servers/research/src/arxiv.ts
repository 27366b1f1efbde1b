// An arXiv client that keeps arXiv's rules: one request at a time, three seconds apart, and none
// for an answer that it already has.
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@larkspur/platform/errors";
import {
  type Failure,
  fetchText,
  type Service,
  UpstreamError,
} from "@larkspur/server-kit/upstream";
import { withoutVersion } from "./ids.ts";
import { ProcessLock } from "./lock.ts";
import type { Paper } from "./paper.ts";
import type { Store } from "./store.ts";

export interface ArxivOptions {
  origin?: string;
  /** From the end of one request to the start of the next. */
  intervalMs?: number;
  /** For a whole call, waiting included. Hosts commonly give up after a minute. */
  deadlineMs?: number;
}

const ARXIV: Service = {
  name: "arXiv",
  rateLimitStatuses: [406],
  advice: {
    "rate-limited": "Wait a few minutes before trying again. Saved papers can still be read.",
    unreachable: "Check the network connection, and ARXIV_URL if it is set.",
  },
};

const ATTEMPTS = 3;
const ATTEMPT_MS = 20_000;
const MAX_PAUSE_MS = 3_600_000;
const RETRYABLE: Failure[] = ["rate-limited", "unavailable", "timeout", "unreachable"];

export class Arxiv {
  readonly #store: Store;
  readonly #lock: ProcessLock;
  readonly #endpoint: string;
  readonly #intervalMs: number;
  readonly #deadlineMs: number;

  constructor(
    store: Store,
    { origin = "https://export.arxiv.org", intervalMs = 3_000, deadlineMs = 45_000 }: ArxivOptions,
  ) {
    if (!/^https?:\/\//i.test(origin) || !URL.canParse(origin)) {
      throw new UsageError("ARXIV_URL must be an address such as https://export.arxiv.org.");
    }
    this.#store = store;
    this.#lock = new ProcessLock(store.dir);
    this.#endpoint = `${origin.replace(/\/$/, "")}/api/query`;
    this.#intervalMs = intervalMs;
    this.#deadlineMs = deadlineMs;
  }

  /** The best matches for a query in arXiv's own syntax. */
  search(query: string, max: number, signal?: AbortSignal): Promise<Paper[]> {
    return this.#unlessSaved(
      () => this.#store.search(query, max),
      async (deadline) => {
        const params = {
          search_query: query,
          start: "0",
          max_results: `${max}`,
          sortBy: "relevance",
        };
        const { papers, total } = await this.#get(params, deadline, signal);
        await this.#store.saveSearch(query, papers, papers.length >= total);
        return papers.slice(0, max);
      },
      signal,
    );
  }

  paper(id: string, signal?: AbortSignal): Promise<Paper | undefined> {
    return this.#unlessSaved(
      () => this.#store.paper(id),
      async (deadline) => {
        const { papers } = await this.#get({ id_list: id }, deadline, signal);
        const paper = papers.find((found) => found.id === id || withoutVersion(found.id) === id);
        if (paper) await this.#store.savePaper(id, paper);
        return paper;
      },
      signal,
    );
  }

  async #unlessSaved<Answer>(
    saved: () => Promise<Answer | undefined>,
    ask: (deadline: number) => Promise<Answer>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const deadline = performance.now() + this.#deadlineMs;
    // The second look finds the answer to a call ahead in the queue that asked the same.
    const underLock = async (): Promise<Answer> => (await saved()) ?? ask(deadline);
    return (await saved()) ?? this.#lock.run(underLock, deadline, signal);
  }

  /** Retries are made here and not by the kit, so that they too keep the interval. */
  async #get(
    params: Record<string, string>,
    deadline: number,
    signal?: AbortSignal,
  ): Promise<Page> {
    const url = new URL(`${this.#endpoint}?${new URLSearchParams(params)}`);
    let failure: UpstreamError | undefined;

    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const wait = await this.#store.pauseLeft();
      // A request needs some time to be answered in.
      const left = deadline - performance.now() - wait;
      if (left < this.#intervalMs) throw failure ?? tooLong(wait);
      await sleep(wait, undefined, { signal });

      let pause = this.#intervalMs;
      // If this process is killed, no one knows when its request ended, so they wait longer.
      await this.#store.pause(pause * 2);
      try {
        return await fetchPage(url, Math.min(Math.ceil(left), ATTEMPT_MS), signal);
      } catch (error) {
        if (!(error instanceof UpstreamError && RETRYABLE.includes(error.failure))) throw error;
        failure = error;
        pause = Math.max(pause * attempt, Math.min(error.retryAfterMs ?? 0, MAX_PAUSE_MS));
      } finally {
        await this.#store.pause(pause);
      }
    }
    throw failure;
  }
}

interface Page {
  papers: Paper[];
  total: number;
}

async function fetchPage(url: URL, deadlineMs: number, signal?: AbortSignal): Promise<Page> {
  const { parseFeed } = await import("./feed.ts");
  const reasonIn = (body: unknown): string | undefined => {
    if (typeof body !== "string") return undefined;
    const feed = parseFeed(body);
    if (feed && "error" in feed) return feed.error;
    return body.includes("<") ? undefined : body;
  };

  const feed = parseFeed(
    await fetchText({ ...ARXIV, reasonIn, limits: { retries: 0, deadlineMs } }, url, signal),
  );
  if (!feed) {
    throw new UpstreamError(ARXIV, {
      failure: "unreadable",
      what: "sent a reply that is not a whole Atom feed",
    });
  }
  if ("error" in feed) {
    throw new UpstreamError(ARXIV, {
      failure: "bad-request",
      what: "did not accept the request",
      reason: feed.error,
    });
  }
  if (feed.papers.length === 0 && feed.total > 0) {
    throw new UpstreamError(ARXIV, {
      failure: "unavailable",
      what: `sent an empty page although it counts ${feed.total} results`,
    });
  }
  return feed;
}

function tooLong(waitMs: number): Error {
  return new Error(
    `arXiv's rate limit allows no request for another ${Math.ceil(waitMs / 1000) || 1} s, which is ` +
      "longer than this call has left. Try again then, one search at a time.",
  );
}
