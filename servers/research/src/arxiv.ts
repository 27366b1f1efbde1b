// An arXiv client that follows arXiv's rules: one request at a time, three seconds apart, and none
// for an answer that it already has.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@larkspur/platform/errors";
import { withMutex } from "@larkspur/platform/mutex";
import {
  type Failure,
  fetchText,
  type Service,
  UpstreamError,
} from "@larkspur/server-kit/upstream";
import { storeError } from "./database.ts";
import { withoutVersion } from "./ids.ts";
import type { Paper } from "./paper.ts";
import type { Store } from "./store.ts";

export interface ArxivOptions {
  origin?: string;
  /** The time from the end of one request to the start of the next. */
  intervalMs?: number;
  /** The time limit for a whole call, waiting included. Hosts commonly give up after a minute. */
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
    this.#endpoint = `${origin.replace(/\/$/, "")}/api/query`;
    this.#intervalMs = intervalMs;
    this.#deadlineMs = deadlineMs;
  }

  /** The best matches for a query in arXiv's own syntax. */
  search(query: string, max: number, signal?: AbortSignal): Promise<Paper[]> {
    return this.#savedOrFetched(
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
    return this.#savedOrFetched(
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

  /** Returns the saved answer, or else fetches it while no other process that shares the store does. */
  async #savedOrFetched<Answer>(
    readSaved: () => Promise<Answer | undefined>,
    fetchAnswer: (deadline: number) => Promise<Answer>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const deadline = performance.now() + this.#deadlineMs;
    const saved = await readSaved();
    if (saved) return saved;

    const file = join(this.#store.dir, "arxiv.lock");
    const onBusy = (): void => {
      if (performance.now() < deadline) return;
      throw new Error("Other searches are using up arXiv's rate limit. Try again in a minute.");
    };
    // The store is read again, because a call ahead in the queue may have fetched the same answer.
    const work = async (): Promise<Answer> => (await readSaved()) ?? fetchAnswer(deadline);
    return withMutex(file, work, { signal, onBusy }).catch((error) => {
      // The file system's own errors have a code. The others already name their cause and fix.
      throw /^(E[A-Z]+$|SQLITE_)/.test(String(error?.code)) ? storeError(file, error) : error;
    });
  }

  /** Fetches a page of results. It retries here, not in `fetchText`, so that retries keep the interval too. */
  async #get(
    params: Record<string, string>,
    deadline: number,
    signal?: AbortSignal,
  ): Promise<Page> {
    const url = new URL(`${this.#endpoint}?${new URLSearchParams(params)}`);
    let failure: UpstreamError | undefined;

    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const wait = await this.#store.pauseLeft();
      // Give up now if the pause would leave too little time for an answer.
      const left = deadline - performance.now() - wait;
      if (left < this.#intervalMs) throw failure ?? pauseTooLong(wait);
      await sleep(wait, undefined, { signal });

      let pause = this.#intervalMs;
      // A double pause is saved first. If this process is killed, others can't know when its request ended.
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

function pauseTooLong(waitMs: number): Error {
  return new Error(
    `arXiv's rate limit allows no request for another ${Math.ceil(waitMs / 1000) || 1} s, which is ` +
      "longer than this call has left. Try again then, one search at a time.",
  );
}
