// How a server calls an outside service: within a deadline, with a few retries, and with an error
// that says what went wrong and what to do.
import { codeOf } from "@larkspur/platform/errors";
import { parseJson } from "@larkspur/platform/json";
import { proxiedFetch } from "@larkspur/platform/proxy";
import type * as Ky from "ky";
import type * as z from "zod";

const DEFAULT_LIMITS = {
  /** The time limit of the whole call: every attempt, the waits between them, and reading the body. */
  deadlineMs: 10_000,
  retries: 2,
  /** The wait before the first retry. It doubles each time. */
  backoffMs: 300,
  /** A service that asks for a longer wait than this is not tried again. */
  maxRetryAfterMs: 3_000,
  maxBytes: 5_000_000,
};

export type Limits = typeof DEFAULT_LIMITS;

export interface Service {
  /** The service's name in error messages. */
  name: string;
  limits?: Partial<Limits>;
  /** API keys to hide if the service repeats one in an error. */
  secrets?: string[];
  /** Statuses other than 429 by which this service says "too many requests". */
  rateLimitStatuses?: number[];
  /** Finds the service's own explanation in the body of an error: parsed if JSON, else text. */
  reasonIn?: (body: unknown) => string | undefined;
  /** What to do about a failure, where this service has better advice than the default. */
  advice?: Partial<Record<Failure, string>>;
}

export type Failure = keyof typeof ADVICE;

const ADVICE = {
  unauthorized: "Check the server's credentials.",
  "rate-limited": "Wait before trying again.",
  "bad-request": "Check the arguments and the service's address.",
  unavailable: "Try again later.",
  timeout: "Try again later.",
  unreachable: "Check the network connection and the service's address.",
  "too-large": "Ask for less.",
  unreadable: "Check the service's address, and that no proxy or sign-in page is in the way.",
};

interface Problem {
  failure: Failure;
  /** What went wrong, as words that follow the service's name: "did not answer within 10 s". */
  what: string;
  status?: number;
  reason?: string;
  retryAfterMs?: number;
}

/** A call that failed. It has no `cause`, because the cause holds the URL, which may hold a key. */
export class UpstreamError extends Error {
  readonly failure: Failure;
  readonly status: number | undefined;
  /** The service's own explanation, if it gave one. */
  readonly reason: string | undefined;
  /** How long the service asked the caller to wait, for a caller that paces its own retries. */
  readonly retryAfterMs: number | undefined;

  constructor(service: Service, { failure, what, status, reason, retryAfterMs }: Problem) {
    const quoted = reason ? ` It said: "${reason}"` : "";
    super(`${service.name} ${what}. ${service.advice?.[failure] ?? ADVICE[failure]}${quoted}`);
    this.failure = failure;
    this.status = status;
    this.reason = reason;
    this.retryAfterMs = retryAfterMs;
  }
}

export type Query = Record<string, string | number>;

export function withQuery(address: string, query: Query): URL {
  const url = new URL(address);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
  return url;
}

const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];
const MAX_REASON_LENGTH = 300;

/** Gets a URL's text. Throws an `UpstreamError`, or the signal's reason if the caller gives up. */
export async function fetchText(service: Service, url: URL, signal?: AbortSignal): Promise<string> {
  // ky loads at the first request, so that it does not slow the server's start.
  const ky = await import("ky");
  const limits = { ...DEFAULT_LIMITS, ...service.limits };
  const deadline = performance.now() + limits.deadlineMs;
  const passing = [...PASSING_STATUSES, ...(service.rateLimitStatuses ?? [])];
  const backoff = (retry: number): number => limits.backoffMs * 2 ** (retry - 1);

  // A retry that would start after the deadline is skipped, or a timeout would hide the real failure.
  const shouldRetry = ({ error, retryCount }: Ky.ShouldRetryState): false | undefined => {
    const asked = ky.isHTTPError(error) ? retryAfterMs(error.response) : undefined;
    const tooLate = performance.now() + (asked ?? backoff(retryCount)) >= deadline;
    return tooLate || (asked ?? 0) > limits.maxRetryAfterMs ? false : undefined;
  };

  try {
    const response = ky.default.get(url, {
      signal,
      fetch: proxiedFetch,
      timeout: false,
      totalTimeout: limits.deadlineMs,
      maxResponseSize: limits.maxBytes,
      retry: {
        limit: limits.retries,
        statusCodes: passing,
        afterStatusCodes: passing,
        maxRetryAfter: limits.maxRetryAfterMs,
        delay: backoff,
        shouldRetry,
      },
    });
    return await response.text();
  } catch (error) {
    signal?.throwIfAborted();
    throw new UpstreamError(service, classify(ky, error, service, limits));
  }
}

/** Gets a URL's JSON, which must fit the schema. */
export async function fetchJson<Reply>(
  service: Service,
  url: URL,
  schema: z.ZodType<Reply>,
  signal?: AbortSignal,
): Promise<Reply> {
  const json = parseJson(await fetchText(service, url, signal));
  const reply = schema.safeParse(json);
  if (reply.success) return reply.data;

  const field = quotable(reply.error.issues[0]?.path.join(".") ?? "", service);
  const fault = field ? `"${field}" is missing or wrong` : "it has the wrong shape";
  const what = `sent a reply that can't be read (${json === undefined ? "it is not JSON" : fault})`;
  throw new UpstreamError(service, { failure: "unreadable", what });
}

function classify(ky: typeof Ky, error: unknown, service: Service, limits: Limits): Problem {
  if (ky.isHTTPError(error)) return refusal(error, service);
  if (ky.isTimeoutError(error)) {
    return { failure: "timeout", what: `did not answer within ${limits.deadlineMs / 1000} s` };
  }
  if (ky.isResponseSizeError(error)) {
    const what = `sent a reply larger than the limit of ${limits.maxBytes / 1_000_000} MB`;
    return { failure: "too-large", what };
  }
  const code = codeOf(error);
  return { failure: "unreachable", what: `can't be reached${code ? ` (${code})` : ""}` };
}

function refusal({ response, data }: Ky.HTTPError, service: Service): Problem {
  const { status } = response;
  const wait = retryAfterMs(response);
  const problem = (failure: Failure, what: string): Problem => ({
    failure,
    what: `${what} (HTTP ${status}${wait ? `, retry after ${Math.ceil(wait / 1000)} s` : ""})`,
    status,
    reason: quotable(service.reasonIn?.(data) ?? "", service) || undefined,
    retryAfterMs: wait,
  });

  const isLimit = status === 429 || service.rateLimitStatuses?.includes(status);
  if (isLimit) return problem("rate-limited", "reports a rate limit");
  if (status === 401 || status === 403) return problem("unauthorized", "refused access");
  if (status === 408 || status >= 500) return problem("unavailable", "is unavailable");
  return problem("bad-request", "did not accept the request");
}

/** `Retry-After` is a number of seconds or a date. */
function retryAfterMs(response: Response): number | undefined {
  const header = response.headers.get("retry-after") ?? "";
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}

/** A service's message as one short line. Keys are hidden before the cut, which could split one. */
function quotable(text: string, { secrets = [] }: Service): string {
  const spellings = secrets
    .filter(Boolean)
    .flatMap((secret) => [
      new URLSearchParams({ "": secret }).toString().slice(1),
      encodeURIComponent(secret),
      secret,
    ]);
  const line = spellings
    .reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > MAX_REASON_LENGTH ? `${line.slice(0, MAX_REASON_LENGTH)}…` : line;
}
