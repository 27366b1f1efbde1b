// The calls that the page has made. They run in the lab, so a reload neither loses nor repeats one.

import { asText } from "@larkspur/compare/calls/references";
import { type Request, requestSchema } from "@larkspur/compare/calls/requests";
import { describeProgress } from "@larkspur/host/requests/progress";
import { HIDDEN, type Redact, redacted } from "@larkspur/host/secrets";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type JsonObject, mapValues } from "@larkspur/platform/json";
import { type Progress, UriTemplate } from "@modelcontextprotocol/client";
import type { LabServer } from "./lab-server.ts";
import type { Action } from "./menu.ts";
import { type RequestResult, sendRequest } from "./send-request.ts";

const MAX_KEPT = 100;

export interface SentCall {
  /** An id that the page chooses. A key that is sent twice makes only one call. */
  key: string;
  ids: string[];
  action: Pick<Action, "kind" | "name" | "uri">;
  values: JsonObject;
}

/** Where a running call has got to. */
interface Stage {
  /** The name of the server whose answer is awaited. There is none while the servers start. */
  server?: string;
  /** That server's latest report of progress, or the status of its task. */
  progress?: string;
  /** The share of the work that is done, if the server has given a total. */
  fraction?: number;
}

export interface CallSummary extends Omit<SentCall, "values">, Stage {
  state: "running" | "success" | "failed" | "cancelled";
  /** The start of the call's arguments, as JSON. */
  preview: string;
  seconds: number;
}

export interface CallDetails extends SentCall {
  result?: RequestResult;
  error?: string;
}

interface Call extends CallDetails {
  /** The call with its secrets left in, which the page is never given. */
  sent: SentCall;
  cancel: AbortController;
  started: number;
  ended?: number;
  state: CallSummary["state"];
  stage: Stage;
}

export class History {
  readonly #calls = new Map<string, Call>();
  readonly #redact: Redact;

  constructor(redact: Redact) {
    this.#redact = redact;
  }

  send(sent: SentCall, servers: LabServer[]): void {
    if (this.#calls.has(sent.key)) return;
    if (JSON.stringify(sent.values).includes(HIDDEN))
      throw new UsageError(
        `The arguments hold ${HIDDEN}, which stands for a secret of your config. Type the value in its place, or press Repeat to send an earlier call as it was.`,
      );
    const request = requestOf(sent);
    const redact = this.#redact;
    const call: Call = {
      ...sent,
      sent,
      values: redacted(sent.values, redact),
      cancel: new AbortController(),
      started: performance.now(),
      state: "running",
      stage: {},
    };
    this.#calls.set(sent.key, call);
    for (const [key, { ended }] of this.#calls)
      if (ended && this.#calls.size > MAX_KEPT) this.#calls.delete(key);

    void this.#run(call, servers, request);
  }

  async #run(call: Call, servers: LabServer[], request: Request): Promise<void> {
    const [redact, { signal }] = [this.#redact, call.cancel];
    // Every report is kept until the next, since the page reads only the latest when it polls.
    const onprogress = (report: Progress): void => {
      const progress = describeProgress(call.action.name, report, redact);
      const fraction = report.total ? report.progress / report.total : undefined;
      if (progress) call.stage = { ...call.stage, progress, fraction };
    };
    const onSend = (server: string): void => {
      call.stage = { server };
    };
    try {
      call.result = await sendRequest(servers, request, { redact, onprogress, onSend, signal });
    } catch (error) {
      call.error = signal.aborted
        ? "It was cancelled before it was sent."
        : redact(messageOf(error));
    }
    const hasWorked = call.result?.answers.every(({ status }) => status === "success");
    call.state = hasWorked ? "success" : signal.aborted ? "cancelled" : "failed";
    call.ended = performance.now();
  }

  /** A summary of each call, with the latest first. */
  get summaries(): CallSummary[] {
    return [...this.#calls.values()]
      .reverse()
      .map(({ key, ids, action, values, stage, started, ended, state }) => ({
        key,
        ids,
        action,
        ...stage,
        state,
        preview: JSON.stringify(values).slice(0, 80).toWellFormed(),
        seconds: Math.floor(((ended ?? performance.now()) - started) / 1000),
      }));
  }

  get(key: string): CallDetails {
    const { ids, action, values, result, error } = this.#find(key);
    return { key, ids, action, values, result, error };
  }

  /** A call as it was sent. It holds secrets, so it must not reach the page. */
  original(key: string): SentCall {
    return this.#find(key).sent;
  }

  cancel(key: string): void {
    this.#find(key).cancel.abort();
  }

  #find(key: string): Call {
    const call = this.#calls.get(key);
    if (call) return call;
    throw new UsageError(
      `That call is no longer here. The lab keeps the last ${MAX_KEPT}, until it is closed.`,
    );
  }
}

function requestOf({ action: { kind, name, uri }, values }: SentCall): Request {
  if (kind === "resource") {
    const texts = mapValues(values, (each) =>
      Array.isArray(each) ? each.map(asText) : asText(each),
    );
    return { resource: uri === undefined ? String(texts.uri) : new UriTemplate(uri).expand(texts) };
  }
  const { data } = requestSchema.safeParse({ [kind]: name, arguments: values });
  if (data) return data;
  throw new UsageError("Each argument of a prompt must be text.");
}
