// Rewrites B's replies with A's volatile values, so that what is left of a difference is a real one.
import { UsageError } from "@larkspur/platform/errors";
import {
  canonicalJson,
  isLongInteger,
  isObject,
  type JsonObject,
  parseExact,
} from "@larkspur/platform/json";
import { asText, type Reference, referencesIn, stepsOf, valueAt } from "../calls/references.ts";
import type { Request } from "../calls/requests.ts";
import { BRIEF_DURATION, EARLIER, type Labels, UUID, UUID_OR_TIME } from "../calls/volatile.ts";

/** A UUID or a time, a number, a word, or any one character. */
const TOKEN = new RegExp(
  `${UUID_OR_TIME.source}|\\d+(?:\\.\\d+)?|(?:(?!${UUID})[a-zA-Z])+|[^]`,
  "g",
);
const IS_UUID = new RegExp(`^${UUID}$`);

/** An id that is long enough not to turn up by chance. */
const LONG_WORD = /[\w-]{8,}/g;

/** A value that a later call uses is taken for made up only if it is named as an id. */
const NAMES_AN_ID = /(id|ids|key|token|handle|cursor)$/i;

/** What is left of an ignored path at some place in a reply. */
interface Ignored {
  written: string;
  steps: string[];
}

/** The state of one comparison: which of B's values stands for which of A's. */
export class Aligner {
  /** The paths of `--ignore` that no reply has had so far. */
  readonly unused: Set<string>;

  readonly #requests: Request[];
  readonly #ignored: Ignored[];
  /** By the number of a call, the ids in its result that later calls use. */
  readonly #usedIds: Map<number, Reference[]>;
  readonly #pairs = new Set<string>();
  readonly #paired = { a: new Set<string>(), b: new Set<string>() };
  /** These two lead from B's id to A's. */
  readonly #uuids = new Map<string, string>();
  readonly #longIds = new Map<string, string>();
  /** These three are about the call at hand. */
  #labels: [Labels, Labels] = [{}, {}];
  #excused = new Set<string>();
  #skipped = 0;

  constructor(requests: Request[], ignore: readonly string[] = []) {
    const ids = referencesIn(requests).filter(({ path }) =>
      path.slice(-2).some((step) => NAMES_AN_ID.test(step)),
    );
    this.#usedIds = Map.groupBy(ids, ({ call }) => call);
    this.#pin(JSON.stringify(requests));
    this.unused = new Set([...ignore, ...requests.flatMap((request) => request.ignore ?? [])]);
    this.#ignored = ignore.flatMap(placesOf);
    this.#requests = requests;
  }

  /** B's reply to the call of this number, with A's volatile and ignored values in place of its own. */
  align(call: number, a: JsonObject, b: JsonObject, labels: [Labels, Labels]): JsonObject {
    for (const { path } of this.#usedIds.get(call) ?? [])
      this.#pairIds(valueAt(a, path), valueAt(b, path));
    this.#labels = labels;
    this.#excused = new Set();
    // The structured content goes first, since it shows best which value stands for which.
    const { structuredContent } = b;
    const own = this.#requests[call - 1]?.ignore?.flatMap(placesOf) ?? [];
    return this.#fields(a, { structuredContent, ...b }, [...this.#ignored, ...own]);
  }

  #value(a: unknown, b: unknown, ignored: Ignored[]): unknown {
    const here = ignored.filter(({ steps }) => steps.length === 0);
    if (here.length > 0) return this.#skip(a, b, here);

    if (Array.isArray(a) && Array.isArray(b)) {
      const items = Array.from({ length: Math.max(a.length, b.length) }, (_, index) =>
        this.#value(a[index], b[index], below(ignored, String(index))),
      );
      return items.filter((item) => item !== undefined);
    }
    if (isObject(a) && isObject(b)) return this.#fields(a, b, ignored);
    if (typeof a === "string" && typeof b === "string") return this.#text(a, b, ignored);
    const areNumbers = [a, b].every((value) => typeof value === "number" || isLongInteger(value));
    return areNumbers && this.#tokens(asText(a), asText(b)) === asText(a) ? a : b;
  }

  #fields(a: JsonObject, b: JsonObject, ignored: Ignored[]): JsonObject {
    const [inA, inB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
    // A key may be made up too, as in a table of things by their ids.
    const open = new Set([...inA.keys()].filter((key) => !inB.has(key) && /\d/.test(key)));
    const renamed = [...inB].map(([key, value]): [string, unknown] => [
      inA.has(key) ? key : this.#takeKey(open, key),
      value,
    ]);
    const own = new Map(renamed);
    const entries = [...new Set([...own.keys(), ...inA.keys()])].map((key) => [
      key,
      this.#value(inA.get(key), own.get(key), below(ignored, key)),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  #takeKey(open: Set<string>, key: string): string {
    const known = this.#uuids.get(key) ?? this.#longIds.get(key) ?? key;
    const [next] = open;
    const own =
      open.has(known) || next === undefined || this.#tokens(next, key) !== next ? known : next;
    return open.delete(own) ? own : key;
  }

  #text(a: string, b: string, ignored: Ignored[]): string {
    const isJson = /^\s*[[{]/.test(a);
    if (ignored.length > 0 && isJson) {
      const [dataA, dataB, skipped] = [parseExact(a), parseExact(b), this.#skipped];
      const aligned = this.#value(dataA, dataB, ignored);
      if (this.#skipped > skipped)
        return canonicalJson(aligned) === canonicalJson(dataA)
          ? a
          : JSON.stringify(aligned, null, a.includes("\n") ? 2 : 0);
    }
    if (a === b) this.#pin(a);
    // Only a sentence may quote an ignored value. Another field that changes in the same way is a difference.
    return a === b ? a : this.#tokens(a, b, !isJson && /\s/.test(a));
  }

  /** B's text, with A's in its place up to their first real difference. */
  #tokens(a: string, original: string, isProse = false): string {
    const own = new Set(this.#longIds.size > 0 ? a.match(LONG_WORD) : []);
    const b = original.replace(LONG_WORD, (word) =>
      own.has(word) ? word : (this.#longIds.get(word) ?? word),
    );
    const ofB = b.matchAll(TOKEN);
    for (const { 0: token, index } of a.matchAll(TOKEN)) {
      const other = ofB.next().value;
      const isExcused = isProse && this.#excused.has(`${token} ${other?.[0]}`);
      if (!other || !(isExcused || this.#standsFor(token, other[0])))
        return a.slice(0, index) + (other ? b.slice(other.index) : "");
    }
    return a + b.slice(ofB.next().value?.index ?? b.length);
  }

  #standsFor(a: string, b: string): boolean {
    if (a === b) return true;
    if (this.#pairs.has(`${a} ${b}`)) return true;

    const isNew = !this.#paired.a.has(a) && !this.#paired.b.has(b);
    const [labelA, labelB] = [this.#labels[0][a], this.#labels[1][b]];
    const isSameTime =
      typeof labelA === "string" && labelA === labelB && (labelA !== EARLIER || isNew);
    const isSame = isSameTime || (isNew && IS_UUID.test(a) && IS_UUID.test(b));
    if (isSame && labelA !== BRIEF_DURATION) this.#pair(a, b);
    return isSame;
  }

  /** The UUIDs in a text that both sides have, such as a request, stand only for themselves. */
  #pin(text: string): void {
    for (const [uuid] of text.matchAll(new RegExp(UUID, "g")))
      if (!this.#paired.a.has(uuid) && !this.#paired.b.has(uuid)) this.#pair(uuid, uuid);
  }

  /** From now on, B's id stands for A's, if they look like random ones of some other kind than UUID. */
  #pairIds(a: unknown, b: unknown): void {
    const isLong = (id: unknown): id is string =>
      typeof id === "string" && id.match(LONG_WORD)?.[0] === id;
    if (isLong(a) && isLong(b) && !IS_UUID.test(a) && !this.#longIds.has(b))
      this.#longIds.set(b, a);
  }

  #pair(a: string, b: string): void {
    this.#pairs.add(`${a} ${b}`);
    this.#paired.a.add(a);
    this.#paired.b.add(b);
    if (IS_UUID.test(b)) this.#uuids.set(b, a);
  }

  /** An ignored value is no difference where the text quotes it either. */
  #skip(a: unknown, b: unknown, paths: Ignored[]): unknown {
    if (a === undefined && b === undefined) return a;
    this.#skipped++;
    for (const { written } of paths) this.unused.delete(written);
    this.#pairIds(a, b);
    if (typeof a === "string" && typeof b === "string") this.#tokens(a, b);
    const [ofA = [], ofB = []] = [a, b].map((value) =>
      typeof value === "object" || value === undefined || asText(value).length > 200
        ? []
        : (asText(value).match(TOKEN) ?? []),
    );
    if (ofA.length === ofB.length)
      for (const [index, token] of ofA.entries()) this.#excused.add(`${token} ${ofB[index]}`);
    return a;
  }
}

function placesOf(written: string): Ignored[] {
  const steps = stepsOf(written);
  if (steps.includes(""))
    throw new UsageError(
      `A path to ignore is written like structuredContent.items.*.due, and "${written}" is not.`,
    );
  // A text block usually repeats the structured content, as JSON.
  const [first, ...rest] = steps;
  const isInText = first === "text" || (first === "structuredContent" && rest.length > 0);
  const inText = isInText
    ? ["content", "contents"].map((list) => [list, "*", "text", ...rest])
    : [];
  return [steps, ...inText].map((each) => ({ written, steps: each }));
}

function below(ignored: Ignored[], key: string): Ignored[] {
  return ignored.flatMap(({ written, steps: [first, ...steps] }) =>
    first === key || first === "*" ? { written, steps } : [],
  );
}
