// Answers requests from a snapshot.
import { canonicalJson } from "@larkspur/platform/json";
import { bare, type Request } from "../calls/requests.ts";
import type { RecordedCall } from "./file.ts";

/** One request may have been recorded with several answers, such as before and after a write. */
export class Replay {
  readonly #calls: RecordedCall[];
  readonly #places: Map<string, number[]>;
  #next = 0;

  constructor(calls: RecordedCall[]) {
    this.#calls = calls;
    const keys = calls.map(({ request, sent = request }) => keyOf(sent));
    this.#places = Map.groupBy(keys.keys(), (place) => keys[place] ?? "");
  }

  /** The first such call after the one that was last answered, or else the latest before it. */
  find(request: Request): RecordedCall | undefined {
    const places = this.#places.get(keyOf(request)) ?? [];
    const place = places.find((each) => each >= this.#next) ?? places.at(-1);
    if (place === undefined) return undefined;
    this.#next = place + 1;
    return this.#calls[place];
  }
}

/** Long integers are rounded, as they are by the time that a mock server is given them. */
function keyOf(written: Request): string {
  const request = bare(written);
  const plain =
    "resource" in request
      ? request.resource.replace(/\/$/, "")
      : { ...request, arguments: request.arguments ?? {} };
  return canonicalJson(JSON.parse(JSON.stringify(plain)));
}
