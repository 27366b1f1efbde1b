// The calls that the page has made. They run in the lab, so a reload neither loses nor repeats one.

import { type Request, requestSchema } from "@larkspur/compare/calls/requests";
import { progressReporter } from "@larkspur/host/requests/progress";
import { HIDDEN, type Redact, redacted } from "@larkspur/host/secrets";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import { UriTemplate } from "@modelcontextprotocol/client";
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

export interface CallSummary extends Omit<SentCall, "values"> {
  state: "running" | "success" | "failed";
  /** The start of the call's arguments, as JSON. */
  preview: string;
  progress?: string;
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
  progress?: string;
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
    };
    this.#calls.set(sent.key, call);
    for (const [key, { ended }] of this.#calls)
      if (ended && this.#calls.size > MAX_KEPT) this.#calls.delete(key);

    const onprogress = progressReporter(sent.action.name, redact, (text) =>
      Object.assign(call, { progress: text }),
    );
    void sendRequest(servers, request, { redact, onprogress, signal: call.cancel.signal })
      .then(
        (result) => ({ result }),
        (error) => ({ error: redact(messageOf(error)) }),
      )
      .then((outcome) => Object.assign(call, outcome, { ended: performance.now() }));
  }

  /** A summary of each call, with the latest first. */
  get summaries(): CallSummary[] {
    return [...this.#calls.values()]
      .reverse()
      .map(({ key, ids, action, values, progress, started, ended, result }) => ({
        key,
        ids,
        action,
        progress,
        state: !ended
          ? "running"
          : result?.answers.every(({ status }) => status === "success")
            ? "success"
            : "failed",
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
  if (kind === "resource")
    return {
      resource:
        uri === undefined
          ? String(values.uri)
          : new UriTemplate(uri).expand(values as Record<string, string>),
    };
  const { data } = requestSchema.safeParse({ [kind]: name, arguments: values });
  if (data) return data;
  throw new UsageError("Each argument of a prompt must be text.");
}
