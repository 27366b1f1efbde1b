// Answers requests from a snapshot.
import { canonicalJson } from "@larkspur/platform/json";
import { type Request, withoutChecks } from "../calls/requests.ts";
import type { RecordedCall } from "./file.ts";

/**
 * Looks up recorded calls in order, since one request may have several answers, such as before and
 * after a write.
 */
export class Replay {
  readonly #calls: RecordedCall[];
  readonly #places: Map<string, number[]>;
  #next = 0;

  constructor(calls: RecordedCall[]) {
    this.#calls = calls;
    const keys = calls.map(({ request, sent = request }) => keyOf(sent));
    this.#places = Map.groupBy(keys.keys(), (place) => keys[place] ?? "");
  }

  /** The first matching call after the one that was last answered, or else the last matching call. */
  find(request: Request): RecordedCall | undefined {
    const places = this.#places.get(keyOf(request)) ?? [];
    const place = places.find((each) => each >= this.#next) ?? places.at(-1);
    if (place === undefined) return undefined;
    this.#next = place + 1;
    return this.#calls[place];
  }
}

/** The key under which a request is looked up. */
function keyOf(written: Request): string {
  const request = withoutChecks(written);
  const plain =
    "resource" in request
      ? request.resource.replace(/\/$/, "")
      : { ...request, arguments: request.arguments ?? {} };
  return canonicalJson(plain);
}
