// Rewrites B's replies with A's volatile values, so that what is left of a difference is a real one.
import {
  canonicalJson,
  isLongInteger,
  isObject,
  type JsonObject,
  parseExact,
} from "@larkspur/platform/json";
import { asText, NUMBER, type Reference, referencesIn, valueAt } from "../calls/references.ts";
import type { Request } from "../calls/requests.ts";
import { EARLIER, type Labels, UUID, UUID_OR_TIME } from "../calls/volatile.ts";
import { type IgnoredPath, jsonIn, parseIgnored } from "./ignore.ts";
import { type PassedValue, passedValue, REASONS } from "./passed-over.ts";
import { differ } from "./values.ts";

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

/** The fields of a result that are for the host, and not its content. */
const ENVELOPE = new Set(["_meta", "ttlMs", "cacheScope"]);

/** A place in a reply, and the ignored paths that lead through it. */
interface Place {
  path: string[];
  ignored: IgnoredPath[];
}

export interface Alignment {
  /** B's reply, with A's volatile and ignored values in place of its own. */
  aligned: JsonObject;
  passedOver: PassedValue[];
}

/** The state of one comparison: which of B's values stands for which of A's. */
export class Aligner {
  /** The paths of `--ignore` that no reply has had so far. */
  readonly unused: Set<string>;

  readonly #requests: Request[];
  readonly #ignored: IgnoredPath[];
  /** By the number of a call, the ids in its result that later calls use. */
  readonly #usedIds: Map<number, Reference[]>;
  /** For each of A's values and the one of B's that stands for it, the reason why it does. */
  readonly #pairs = new Map<string, string>();
  readonly #paired = { a: new Set<string>(), b: new Set<string>() };
  /** For each UUID that a side has given, whether it first came from a tool that may write. */
  readonly #isMadeUp = { a: new Map<string, boolean>(), b: new Map<string, boolean>() };
  /** These two lead from B's id to A's. */
  readonly #uuids = new Map<string, string>();
  readonly #longIds = new Map<string, string>();
  /** These four are about the call at hand. */
  #labels: [Labels, Labels] = [{}, {}];
  #excused = new Set<string>();
  #skipped = 0;
  #passed: PassedValue[] = [];

  constructor(requests: Request[], ignore: readonly string[] = []) {
    const ids = referencesIn(requests).filter(({ path }) =>
      path.slice(-2).some((step) => NAMES_AN_ID.test(step)),
    );
    this.#usedIds = Map.groupBy(ids, ({ call }) => call);
    this.#pin(JSON.stringify(requests));
    this.unused = new Set([...ignore, ...requests.flatMap((request) => request.ignore ?? [])]);
    this.#ignored = ignore.flatMap(parseIgnored);
    this.#requests = requests;
  }

  /** Notes where each UUID first appears. Every pair of replies comes here before it is aligned. */
  see(a: unknown, b: unknown, mayWrite: boolean): void {
    for (const [side, data] of [
      ["a", a],
      ["b", b],
    ] as const)
      for (const uuid of uuidsIn(asText(data)))
        if (!this.#isMadeUp[side].has(uuid)) this.#isMadeUp[side].set(uuid, mayWrite);
  }

  /** Aligns the replies to the call of this number. */
  align(call: number, a: JsonObject, b: JsonObject, labels: [Labels, Labels]): Alignment {
    for (const { path } of this.#usedIds.get(call) ?? [])
      this.#pairIds(valueAt(a, path), valueAt(b, path));
    this.#labels = labels;
    this.#excused = new Set();
    this.#passed = [];
    // The structured content goes first, since it shows best which value stands for which.
    const { structuredContent } = b;
    const own = this.#requests[call - 1]?.ignore?.flatMap(parseIgnored) ?? [];
    const root = { path: [], ignored: [...this.#ignored, ...own] };
    const aligned = this.#fields(a, { structuredContent, ...b }, root);
    const distinct = new Map(this.#passed.map((each) => [JSON.stringify(each), each]));
    return { aligned, passedOver: [...distinct.values()] };
  }

  #value(a: unknown, b: unknown, place: Place): unknown {
    const isEnvelope = ENVELOPE.has(place.path[0] ?? "");
    const here = place.ignored.filter(({ steps }) => steps.length === 0);
    if (here.length > 0 && (a !== undefined || b !== undefined)) {
      for (const { written } of here) this.unused.delete(written);
      // To ignore a field's value is not to allow its loss, which would break whoever reads it.
      const isLost = b === undefined && !isEnvelope && !/^\d+$/.test(place.path.at(-1) ?? "");
      return isLost ? b : this.#skip(a, b, place);
    }

    if (Array.isArray(a) && Array.isArray(b)) {
      const items = Array.from({ length: Math.max(a.length, b.length) }, (_, index) =>
        this.#value(a[index], b[index], below(place, String(index))),
      );
      return items.filter((item) => item !== undefined);
    }
    if (isObject(a) && isObject(b)) return this.#fields(a, b, place);
    if ([a, b].every((value) => typeof value === "number" || isLongInteger(value)))
      return this.#tokens(asText(a), asText(b), place) === asText(a) ? a : b;
    if (isEnvelope) return this.#pass(place, REASONS.envelope, a, b);
    return typeof a === "string" && typeof b === "string" ? this.#text(a, b, place) : b;
  }

  #fields(a: JsonObject, b: JsonObject, place: Place): JsonObject {
    const [inA, inB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
    // A key may be made up too, as in a table of things by their ids.
    const open = new Set([...inA.keys()].filter((key) => !inB.has(key) && /\d/.test(key)));
    const renamed = [...inB].map(([key, value]): [string, unknown] => [
      inA.has(key) ? key : this.#takeKey(open, key, place),
      value,
    ]);
    const own = new Map(renamed);
    const entries = [...new Set([...own.keys(), ...inA.keys()])].map((key) => [
      key,
      this.#value(inA.get(key), own.get(key), below(place, key)),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  #takeKey(open: Set<string>, key: string, place: Place): string {
    const known = this.#uuids.get(key) ?? this.#longIds.get(key) ?? key;
    const [own] = open.has(known) ? [known] : open;
    if (own === undefined || this.#tokens(own, key, below(place, own)) !== own) return key;
    open.delete(own);
    return own;
  }

  #text(a: string, b: string, place: Place): string {
    const isJson = /^\s*[[{]/.test(a);
    if (place.ignored.length > 0 && isJson) {
      const [dataA, dataB] = [parseExact(a), parseExact(b)];
      const [skipped, passed] = [this.#skipped, this.#passed.length];
      const aligned = this.#value(dataA, dataB, place);
      if (this.#skipped > skipped)
        return canonicalJson(aligned) === canonicalJson(dataA)
          ? a
          : JSON.stringify(aligned, null, a.includes("\n") ? 2 : 0);
      this.#passed.length = passed;
    }
    if (a === b) this.#pin(a);
    // Only a sentence may quote an ignored value. Another field that changes in the same way is a difference.
    const rest = this.#ignoreNumbers(a, b, place);
    return a === rest ? a : this.#tokens(a, rest, place, !isJson && /\s/.test(a));
  }

  /** B's text, with A's number wherever a path such as `text.numbers.1` ignores one. */
  #ignoreNumbers(a: string, b: string, place: Place): string {
    const paths = place.ignored.filter(
      ({ steps, isField }) => steps.length === 2 && steps[0] === "numbers" && !isField,
    );
    if (paths.length === 0 || jsonIn(a) !== undefined) return b;
    const [numbers, ofA] = [below({ ...place, ignored: paths }, "numbers"), a.match(NUMBER) ?? []];
    let index = 0;
    return b.replace(NUMBER, (number) => {
      const own = ofA[index];
      const here = below(numbers, String(index++));
      if (own === undefined || here.ignored.length === 0) return number;
      for (const { written } of here.ignored) this.unused.delete(written);
      this.#skipped++;
      this.#pairIds(own, number);
      return this.#pass(here, REASONS.ignored, own, number);
    });
  }

  /** B's text, with A's volatile values in place of its own, for as long as the two are in step. */
  #tokens(a: string, original: string, place: Place, isProse = false): string {
    const own = new Set(this.#longIds.size > 0 ? a.match(LONG_WORD) : []);
    const b = original.replace(LONG_WORD, (word) => {
      const id = own.has(word) ? undefined : this.#longIds.get(word);
      return id === undefined ? word : this.#pass(place, REASONS.id, id, word);
    });
    const ofB = b.matchAll(TOKEN);
    let aligned = "";
    for (const [token] of a.matchAll(TOKEN)) {
      const next = ofB.next().value;
      if (!next) return aligned;
      const [other] = next;
      const isExcused = isProse && this.#excused.has(`${token} ${other}`);
      const reason =
        token !== other && (isExcused ? REASONS.repeated : this.#whyStandsFor(token, other));
      // After two numbers or ids that differ, the texts are still in step.
      const isInStep = token === other || reason || (/\d/.test(token) && /\d/.test(other));
      if (!isInStep) return aligned + b.slice(next.index);
      aligned += reason ? this.#pass(place, reason, token, other) : other;
    }
    return aligned + b.slice(ofB.next().value?.index ?? b.length);
  }

  /** The reason why B's token is no difference from A's, if there is one. */
  #whyStandsFor(a: string, b: string): string | undefined {
    const known = this.#pairs.get(`${a} ${b}`);
    if (known) return known;

    const isNew = this.#areUnpaired(a, b);
    const [labelA, labelB] = [this.#labels[0][a], this.#labels[1][b]];
    if (typeof labelA === "string" && labelA === labelB && (labelA !== EARLIER || isNew))
      return this.#pair(a, b, REASONS.time);
    if (isNew && this.#isMadeUp.a.get(a) && this.#isMadeUp.b.get(b))
      return this.#pair(a, b, REASONS.uuid);
    return undefined;
  }

  #areUnpaired(a: string, b: string): boolean {
    return !this.#paired.a.has(a) && !this.#paired.b.has(b);
  }

  /** The UUIDs in a text that both sides have, such as a request, stand only for themselves. */
  #pin(text: string): void {
    for (const uuid of uuidsIn(text)) if (this.#areUnpaired(uuid, uuid)) this.#pair(uuid, uuid, "");
  }

  /** From now on, B's id stands for A's, if they look like random ones of some other kind than UUID. */
  #pairIds(a: unknown, b: unknown): void {
    const isLong = (id: unknown): id is string =>
      typeof id === "string" && id.match(LONG_WORD)?.[0] === id;
    if (isLong(a) && isLong(b) && !IS_UUID.test(a) && !this.#longIds.has(b))
      this.#longIds.set(b, a);
  }

  #pair(a: string, b: string, reason: string): string {
    this.#pairs.set(`${a} ${b}`, reason);
    this.#paired.a.add(a);
    this.#paired.b.add(b);
    if (IS_UUID.test(b)) this.#uuids.set(b, a);
    return reason;
  }

  /** Gives A's value for B's, and lists the two if they differ. */
  #pass<Value>({ path }: Place, reason: string, a: Value, b: unknown): Value {
    if (differ(a, b)) this.#passed.push(passedValue(path, reason, a, b));
    return a;
  }

  /** An ignored value is no difference where the text quotes it either. */
  #skip(a: unknown, b: unknown, place: Place): unknown {
    this.#skipped++;
    this.#pairIds(a, b);
    const [textA = "", textB = ""] = [a, b].map((value) =>
      typeof value === "object" || value === undefined ? "" : asText(value),
    );
    const [ofA = [], ofB = []] = [textA, textB].map((text) =>
      text.length > 200 ? uuidsIn(text) : (text.match(TOKEN) ?? []),
    );
    for (const [index, token] of ofA.length === ofB.length ? ofA.entries() : []) {
      const other = ofB[index] ?? "";
      this.#excused.add(`${token} ${other}`);
      const areUuids = IS_UUID.test(token) && IS_UUID.test(other);
      if (areUuids && this.#areUnpaired(token, other)) this.#pair(token, other, REASONS.repeated);
    }
    return this.#pass(place, REASONS.ignored, a, b);
  }
}

function uuidsIn(text: string): string[] {
  return text.match(new RegExp(UUID, "g")) ?? [];
}

function below({ path, ignored }: Place, key: string): Place {
  return {
    path: [...path, key],
    ignored: ignored.flatMap(({ steps: [first, ...steps], ...rest }) =>
      first === key || first === "*" ? { ...rest, steps } : [],
    ),
  };
}
