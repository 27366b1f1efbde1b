// Where a call used an id that an earlier result gave, puts a reference to that result in its place.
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

/** Where a value was given out. */
interface Origin {
  reference: string;
  isNumber: boolean;
  /** The words of its tool and its path, which say what it is the id of. */
  words: string[];
}

const ID_WORDS = /^(id|uuid|guid|key|token|handle|cursor|ref|uri|etag|sha|number|code)$/;
const IS_UUID = new RegExp(`^${UUID}$`);
const MAX_ORIGINS = 20;
/** Takes a number's place, so that the ids after it keep theirs. */
const MASK = "0_masked";

export function withReferences(calls: RanCall[]): Request[] {
  const origins = new Map<string, Origin[]>();
  /** By a field's name and value, the short values that are not named as ids, as in `"ticket": 7`. */
  const byField = new Map<string, Origin>();
  /** What the conversation itself supplied. A result that repeats one of these did not make it. */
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
      // A short id may be that of a task and of a project.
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

/** With a `key`, the value is an id only for an argument of that name. */
type Found = [value: unknown, path: string[], key?: string];

/** `"ticket": 7` and `"ticket_id": "7"` are the same field. */
function fieldOf(key: string, value: unknown): string {
  return `${wordsOf(key).filter((word) => !ID_WORDS.test(word))} ${asText(value)}`;
}

/** The surest place comes first: the structured content, then text that is JSON, then any text. */
function idsOf(reply: JsonObject, args: JsonObject): Found[] {
  const text = textIn(reply) ?? "";
  // A number in a phrase that is only said back, as in "Added Buy 2 eggs", is no id.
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

/** A moment, or a word that mixes letters and digits. */
function isRandom(text: string): boolean {
  return (
    /^\d{4}-\d\d-\d\dT\S+$/.test(text) ||
    (/^[\w-]{8,}$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text))
  );
}

function namesAnId(key: string): boolean {
  return ID_WORDS.test(wordsOf(key).at(-1) ?? "");
}

/** `taskIds` gives "task" and "id". */
function wordsOf(name: string): string[] {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words.map((word) => word.replace(/s$/, ""));
}
