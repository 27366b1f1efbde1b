// Replaces each id that a call took from an earlier result with a reference to that result, so that
// a replay sends each server its own ids.
import {
  isLongInteger,
  isObject,
  type JsonObject,
  mapValues,
  parseExact,
} from "@larkspur/platform/json";
import { asText, escaped, idsIn, textIn } from "../calls/references.ts";
import type { Request } from "../calls/requests.ts";
import { UUID } from "../calls/volatile.ts";

export interface RanCall {
  server?: string;
  tool: string;
  arguments: JsonObject;
  isError: boolean;
  reply: JsonObject;
}

/** The place in an earlier result at which a value appeared. */
interface Origin {
  reference: string;
  isNumber: boolean;
  /** The words in the tool's name and the value's path, which hint at what the id identifies. */
  words: string[];
}

const ID_WORDS = /^(id|uuid|guid|key|token|handle|cursor|ref|uri|etag|sha|number|code)$/;
const IS_UUID = new RegExp(`^${UUID}$`);
const MAX_ORIGINS = 20;
/** Replaces a number that is no id. It holds a digit, so that the ids after it keep their indexes. */
const MASK = "0_masked";

export function withReferences(calls: RanCall[]): Request[] {
  const origins = new Map<string, Origin[]>();
  /**
   * The origins of short values that are not named as ids, as in `"ticket": 7`, keyed by the
   * field's name and value.
   */
  const byField = new Map<string, Origin>();
  /** The values that the user or the model supplied. A result that repeats one did not generate it. */
  const supplied = new Set<string>();

  return calls.map(({ tool, arguments: args, isError, reply }, index) => {
    const originOf = (text: string, key: string): Origin | undefined => {
      const all = origins.get(text) ?? [];
      // As in `{"todo": 3}`, an argument may be named for the thing that it is the id of.
      if (!isRandom(text) && !namesAnId(key))
        return all.find(({ words }) => words.includes(wordsOf(key).join()));
      const about = [
        ...wordsOf(key).filter((word) => !ID_WORDS.test(word)),
        ...wordsOf(tool).slice(-1),
      ];
      if (all.length === 0 && !isError) supplied.add(text);
      // The same short id may belong to a task and to a project, so the origin whose words fit the
      // argument wins.
      return (
        about.map((word) => all.find(({ words }) => words.includes(word))).find(Boolean) ?? all[0]
      );
    };
    const carried = (value: unknown, key: string): unknown => {
      if (Array.isArray(value)) return value.map((item) => carried(item, key));
      if (isObject(value)) return mapValues(value, carried);
      if (value === null || typeof value === "boolean") return value;

      const isNumber = typeof value !== "string";
      const field = fieldOf(key, value);
      const origin = byField.get(field) ?? originOf(asText(value), key);
      if (!origin && !isError) supplied.add(field);
      if (origin)
        return `{{${origin.reference}${origin.isNumber === isNumber ? "" : isNumber ? ".number" : ".text"}}}`;
      if (isNumber) return value;
      return escaped(value).replace(/[\w-]{8,}/g, (word) => {
        const inner = originOf(word, "");
        return inner ? `{{${inner.reference}}}` : word;
      });
    };
    const request = {
      tool,
      arguments: carried(args, "") as JsonObject,
      ...(!isError && { isError }),
    };

    for (const [value, path, key] of isError ? [] : idsOf(reply, args)) {
      const text = asText(value);
      const all = origins.get(text) ?? [];
      const words = [tool, ...path.slice(1)].flatMap(wordsOf).filter((word) => word !== "line");
      const origin = {
        reference: [index + 1, ...path].join("."),
        isNumber: typeof value !== "string",
        words,
      };
      if (key !== undefined) {
        const field = fieldOf(key, value);
        if (!supplied.has(field) && !byField.has(field)) byField.set(field, origin);
      } else if (!supplied.has(text) && all.length < MAX_ORIGINS)
        origins.set(text, [...all, origin]);
    }
    return request;
  });
}

/**
 * A possible id in a result, and its path. With a `key`, it counts only for an argument of that
 * name.
 */
type Found = [value: unknown, path: string[], key?: string];

/** A key for a field and its value, by which `"ticket": 7` and `"ticket_id": "7"` are the same. */
function fieldOf(key: string, value: unknown): string {
  return `${wordsOf(key).filter((word) => !ID_WORDS.test(word))} ${asText(value)}`;
}

/**
 * The possible ids in a reply, with the most reliable first: those in the structured content, and
 * then those in the text.
 */
function idsOf(reply: JsonObject, args: JsonObject): Found[] {
  const text = textIn(reply) ?? "";
  // A number is no id if the reply only echoes it from an argument, as in "Added Buy 2 eggs".
  const phrases = Object.values(args).filter(
    (value): value is string => typeof value === "string" && /\s/.test(value),
  );
  const prose = phrases.reduce(
    (rest, phrase) => rest.replaceAll(phrase, () => phrase.replace(/\d+/g, MASK)),
    text,
  );
  const data = /^\s*[[{]/.test(text) ? parseExact(text) : undefined;
  return [
    ...inData(reply.structuredContent, ["structuredContent"], ""),
    ...(data === undefined
      ? inProse(prose, ["text"]).filter(([id]) => !asText(id).includes(MASK))
      : inData(data, ["text"], "")),
  ];
}

function inData(value: unknown, path: string[], key: string): Found[] {
  if (Array.isArray(value)) {
    const steps = selectors(value.map((item) => (isObject(item) ? Object.values(item) : [])));
    return value.flatMap((item, index) =>
      inData(item, [...path, steps[index] ?? String(index)], key),
    );
  }
  if (isObject(value)) {
    return Object.entries(value).flatMap(([name, inner]) =>
      /^[^.{}[\]\n]+$/.test(name) ? inData(inner, [...path, name], name) : [],
    );
  }
  const short: Found[] =
    key && /^(?=.*\d)\w[\w-]{0,19}$/.test(asText(value)) && !/^\d{4}-\d\d-/.test(asText(value))
      ? [[value, path, key]]
      : [];
  if (typeof value === "number" || isLongInteger(value))
    return namesAnId(key) ? [[value, path]] : short;
  if (typeof value !== "string" || value === "") return [];
  const whole: Found[] = namesAnId(key) || isRandom(value) ? [[value, path]] : short;
  return [...whole, ...inProse(value, path).filter(([word]) => isRandom(asText(word)))];
}

function inProse(text: string, path: string[]): Found[] {
  const lines = text.split(/\r?\n/);
  const phrases = lines.map(
    (line) => line.replace(/[\w-]*\d[\w-]*/g, ".").match(/\p{L}[\p{L} ]*\p{L}/gu) ?? [],
  );
  const steps = selectors(phrases);
  const perLine = lines.map(idsIn);
  const isList = perLine.filter((ids) => ids.length > 0).length > 1;

  return perLine.flatMap((ids, line) => {
    const step = steps[line];
    // A phrase finds the first line that holds it, which must be this one.
    const isOwn =
      step &&
      lines.length <= 1000 &&
      lines.findIndex((each) => each.includes(step.slice(1))) === line;
    const place = isList ? [...path, "lines", isOwn ? step : String(line)] : path;
    let uuids = 0;
    return ids.map(
      (id, index): Found => [
        id,
        [...place, ...(IS_UUID.test(id) ? ["uuids", String(uuids++)] : ["ids", String(index)])],
      ],
    );
  });
}

/** For each item of a list, a step that finds it in any order: `~` and some words that only it has. */
function selectors(candidates: unknown[][]): (string | undefined)[] {
  const usable = candidates.map((all) =>
    all.filter(
      (text): text is string =>
        typeof text === "string" &&
        /^\p{L}[\p{L}\p{N} ',_-]{0,80}(?<! )$/u.test(text) &&
        !isRandom(text),
    ),
  );
  const owners = Map.groupBy(usable.flat(), String);
  return usable.map((all) => {
    const [own] = all
      .filter((text) => owners.get(text)?.length === 1)
      .sort((a, b) => b.length - a.length);
    return own && candidates.length > 1 ? `~${own}` : undefined;
  });
}

/** Whether a text looks generated: a timestamp, or a long word that mixes letters and digits. */
function isRandom(text: string): boolean {
  return (
    /^\d{4}-\d\d-\d\dT\S+$/.test(text) ||
    (/^[\w-]{8,}$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text))
  );
}

function namesAnId(key: string): boolean {
  return ID_WORDS.test(wordsOf(key).at(-1) ?? "");
}

/** Splits a name into singular words: `taskIds` gives "task" and "id". */
function wordsOf(name: string): string[] {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words.map((word) => word.replace(/s$/, ""));
}
