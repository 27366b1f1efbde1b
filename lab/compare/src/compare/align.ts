// Rewrites B's replies with A's values wherever a value changes on every run or is ignored, such as
// a new UUID or the time. Whatever still differs is a real difference.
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

/** One token of a text: a UUID, a time, a number, a word, or any other single character. */
const TOKEN = new RegExp(
  `${UUID_OR_TIME.source}|\\d+(?:\\.\\d+)?|(?:(?!${UUID})[a-zA-Z])+|[^]`,
  "g",
);
const IS_UUID = new RegExp(`^${UUID}$`);

/** A word that is long enough to be an id, and not to appear by chance. */
const LONG_WORD = /[\w-]{8,}/g;

/** A value that a later call uses counts as a generated id only if its field is named like one. */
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

/** Remembers, through one comparison, which of B's generated values corresponds to which of A's. */
export class Aligner {
  /** The paths of `--ignore` that no reply has had so far. */
  readonly unused: Set<string>;

  readonly #requests: Request[];
  readonly #ignored: IgnoredPath[];
  /** For each call's number, the references by which later calls use the ids in its result. */
  readonly #usedIds: Map<number, Reference[]>;
  /**
   * For each pair of corresponding values, keyed as "A's B's", the reason why they are no
   * difference.
   */
  readonly #pairs = new Map<string, string>();
  readonly #paired = { a: new Set<string>(), b: new Set<string>() };
  /** For each UUID that a side has given, whether it first came from a tool that may write. */
  readonly #isMadeUp = { a: new Map<string, boolean>(), b: new Map<string, boolean>() };
  /** `#uuids` and `#longIds` map each of B's ids to A's. */
  readonly #uuids = new Map<string, string>();
  readonly #longIds = new Map<string, string>();
  /** The next four fields hold the state of the call that is being aligned. */
  #labels: [Labels, Labels] = [{}, {}];
  #ignoredChanges = new Set<string>();
  #ignoredCount = 0;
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

  /**
   * Records whether each UUID first came from a write. Call it on every pair of replies before
   * `align`.
   */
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
    this.#ignoredChanges = new Set();
    this.#passed = [];
    // The structured content is aligned first, since its fields show most surely which values
    // correspond.
    const { structuredContent } = b;
    const own = this.#requests[call - 1]?.ignore?.flatMap(parseIgnored) ?? [];
    const root = { path: [], ignored: [...this.#ignored, ...own] };
    const aligned = this.#alignFields(a, { structuredContent, ...b }, root);
    const distinct = new Map(this.#passed.map((each) => [JSON.stringify(each), each]));
    return { aligned, passedOver: [...distinct.values()] };
  }

  #alignValue(a: unknown, b: unknown, place: Place): unknown {
    const isEnvelope = ENVELOPE.has(place.path[0] ?? "");
    const here = place.ignored.filter(({ steps }) => steps.length === 0);
    if (here.length > 0 && (a !== undefined || b !== undefined)) {
      for (const { written } of here) this.unused.delete(written);
      // An ignored field may have any value, but losing it would break whoever reads it.
      const isLost = b === undefined && !isEnvelope && !/^\d+$/.test(place.path.at(-1) ?? "");
      return isLost ? b : this.#ignore(a, b, place);
    }

    if (Array.isArray(a) && Array.isArray(b)) {
      const items = Array.from({ length: Math.max(a.length, b.length) }, (_, index) =>
        this.#alignValue(a[index], b[index], below(place, String(index))),
      );
      return items.filter((item) => item !== undefined);
    }
    if (isObject(a) && isObject(b)) return this.#alignFields(a, b, place);
    if ([a, b].every((value) => typeof value === "number" || isLongInteger(value)))
      return this.#alignTokens(asText(a), asText(b), place) === asText(a) ? a : b;
    if (isEnvelope) return this.#passOver(place, REASONS.envelope, a, b);
    return typeof a === "string" && typeof b === "string" ? this.#alignText(a, b, place) : b;
  }

  #alignFields(a: JsonObject, b: JsonObject, place: Place): JsonObject {
    const [inA, inB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
    // A key may be a generated id too, as in an object that maps ids to records.
    const open = new Set([...inA.keys()].filter((key) => !inB.has(key) && /\d/.test(key)));
    const renamed = [...inB].map(([key, value]): [string, unknown] => [
      inA.has(key) ? key : this.#alignKey(open, key, place),
      value,
    ]);
    const own = new Map(renamed);
    const entries = [...new Set([...own.keys(), ...inA.keys()])].map((key) => [
      key,
      this.#alignValue(inA.get(key), own.get(key), below(place, key)),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  #alignKey(open: Set<string>, key: string, place: Place): string {
    const known = this.#uuids.get(key) ?? this.#longIds.get(key) ?? key;
    const [own] = open.has(known) ? [known] : open;
    if (own === undefined || this.#alignTokens(own, key, below(place, own)) !== own) return key;
    open.delete(own);
    return own;
  }

  #alignText(a: string, b: string, place: Place): string {
    const isJson = /^\s*[[{]/.test(a);
    if (place.ignored.length > 0 && isJson) {
      const [dataA, dataB] = [parseExact(a), parseExact(b)];
      const [ignoredBefore, passed] = [this.#ignoredCount, this.#passed.length];
      const aligned = this.#alignValue(dataA, dataB, place);
      if (this.#ignoredCount > ignoredBefore)
        return canonicalJson(aligned) === canonicalJson(dataA)
          ? a
          : JSON.stringify(aligned, null, a.includes("\n") ? 2 : 0);
      this.#passed.length = passed;
    }
    if (a === b) this.#pin(a);
    // Only a sentence may quote an ignored value. Another field that changes in the same way is a difference.
    const rest = this.#ignoreNumbers(a, b, place);
    return a === rest ? a : this.#alignTokens(a, rest, place, !isJson && /\s/.test(a));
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
      this.#ignoredCount++;
      this.#pairIds(own, number);
      return this.#passOver(here, REASONS.ignored, own, number);
    });
  }

  /**
   * B's text, with A's generated values in place of its own. It stops replacing where the two texts
   * stop matching token for token.
   */
  #alignTokens(a: string, original: string, place: Place, isProse = false): string {
    const own = new Set(this.#longIds.size > 0 ? a.match(LONG_WORD) : []);
    const b = original.replace(LONG_WORD, (word) => {
      const id = own.has(word) ? undefined : this.#longIds.get(word);
      return id === undefined ? word : this.#passOver(place, REASONS.id, id, word);
    });
    const ofB = b.matchAll(TOKEN);
    let aligned = "";
    for (const [token] of a.matchAll(TOKEN)) {
      const next = ofB.next().value;
      if (!next) return aligned;
      const [other] = next;
      const quotesIgnored = isProse && this.#ignoredChanges.has(`${token} ${other}`);
      const reason =
        token !== other && (quotesIgnored ? REASONS.repeated : this.#whyEquivalent(token, other));
      // Two numbers or ids that differ are a difference, but the tokens after them still line up.
      const isInStep = token === other || reason || (/\d/.test(token) && /\d/.test(other));
      if (!isInStep) return aligned + b.slice(next.index);
      aligned += reason ? this.#passOver(place, reason, token, other) : other;
    }
    return aligned + b.slice(ofB.next().value?.index ?? b.length);
  }

  /** The reason why B's token is no difference from A's, if there is one. */
  #whyEquivalent(a: string, b: string): string | undefined {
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

  /**
   * Pairs each UUID in a text that both sides share, such as a request, with itself, so that it
   * matches no other.
   */
  #pin(text: string): void {
    for (const uuid of uuidsIn(text)) if (this.#areUnpaired(uuid, uuid)) this.#pair(uuid, uuid, "");
  }

  /**
   * Pairs two ids for the rest of the comparison, if both are long enough to be random. UUIDs have
   * their own rule.
   */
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

  /** Returns A's value in place of B's, and lists the two as passed over if they differ. */
  #passOver<Value>({ path }: Place, reason: string, a: Value, b: unknown): Value {
    if (differ(a, b)) this.#passed.push(passedValue(path, reason, a, b));
    return a;
  }

  /**
   * Passes over an ignored value, and remembers the change so that a sentence which quotes it is
   * passed over too.
   */
  #ignore(a: unknown, b: unknown, place: Place): unknown {
    this.#ignoredCount++;
    this.#pairIds(a, b);
    const [textA = "", textB = ""] = [a, b].map((value) =>
      typeof value === "object" || value === undefined ? "" : asText(value),
    );
    const [ofA = [], ofB = []] = [textA, textB].map((text) =>
      text.length > 200 ? uuidsIn(text) : (text.match(TOKEN) ?? []),
    );
    for (const [index, token] of ofA.length === ofB.length ? ofA.entries() : []) {
      const other = ofB[index] ?? "";
      this.#ignoredChanges.add(`${token} ${other}`);
      const areUuids = IS_UUID.test(token) && IS_UUID.test(other);
      if (areUuids && this.#areUnpaired(token, other)) this.#pair(token, other, REASONS.repeated);
    }
    return this.#passOver(place, REASONS.ignored, a, b);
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
