// Advises how to ignore a difference that may be noise, such as a duration. An advised path covers
// only values that changed, since ignoring any other would let a real difference pass.
import { isLongInteger, type JsonObject } from "@larkspur/platform/json";
import { NUMBER } from "../calls/references.ts";
import { Coverage, jsonIn } from "./ignore.ts";
import { type DifferingValue, differingValues } from "./values.ts";

export interface NoiseAdvice {
  /** Paths for `--ignore`, which applies to every call. */
  mayBeNoise?: string[];
  /** Paths for this call's own "ignore". With `--ignore`, they would hide other calls' values too. */
  mayBeOwnNoise?: string[];
}

/** A key that a path can hold, and that every shell leaves alone inside double quotes. */
const PLAIN_KEY = /^[\p{L}\p{N}_ ()/:@#+,=-]+$/u;

/** The paths that would ignore one call's noise. `aligned` is B's reply as the Aligner rewrote it. */
export function noisyPaths(a: JsonObject, b: JsonObject, aligned: JsonObject): string[] {
  const noisy = noisyValues(a, aligned);
  // A value that is already passed over, such as a new UUID, changes on every run as well.
  const changing = new Set([...noisy, ...noisyValues(a, b)].map(({ path }) => path.join(".")));
  const coverage = new Coverage();
  const [paths, refused] = [new Set<string>(), new Set<string>()];
  const [covered, quotable] = [new Set<string>(), new Set<string>()];

  const advise = (path: string[]): boolean =>
    candidatesFor(path).some((candidate) => {
      if (refused.has(candidate)) return false;
      const values = coverage.of(candidate, [a, aligned]);
      const isNarrow = values.includes(path.join(".")) && values.every((v) => changing.has(v));
      (isNarrow ? paths : refused).add(candidate);
      if (isNarrow) for (const value of values) covered.add(value);
      return isNarrow;
    });

  // Structured fields go first, since ignoring one also ignores the JSON or sentence that repeats it.
  const isStructured = ({ path }: NoisyValue): boolean => path[0] === "structuredContent";
  for (const value of noisy.toSorted((x, y) => Number(isStructured(y)) - Number(isStructured(x)))) {
    const { path, within } = value;
    const change = `${value.a} ${value.b}`;
    if (within !== undefined && /\s/.test(within) && quotable.has(change)) continue;
    const isIgnored = covered.has(path.join(".")) || advise(path);
    if (isIgnored && isStructured(value) && within === undefined) quotable.add(change);
  }
  return [...paths];
}

/** Moves to `mayBeOwnNoise` each path that would also cover a value of a call that does not need it. */
export function keepAdviceToItsCall<Call extends NoiseAdvice & Record<"a" | "b", JsonObject>>(
  calls: Call[],
): Call[] {
  const coverage = new Coverage();
  const needed = calls.map(({ mayBeNoise }) => new Set(mayBeNoise));
  const tooWide = new Set(
    [...new Set(calls.flatMap(({ mayBeNoise = [] }) => mayBeNoise))].filter((path) =>
      calls.some(({ a, b }, i) => !needed[i]?.has(path) && coverage.of(path, [a, b]).length > 0),
    ),
  );
  return calls.map((call) => {
    const { own, all = [] } = Object.groupBy(call.mayBeNoise ?? [], (path) =>
      tooWide.has(path) ? "own" : "all",
    );
    return own ? { ...call, mayBeNoise: all, mayBeOwnNoise: own } : call;
  });
}

interface NoisyValue extends DifferingValue {
  /** The text that holds the value, if the value is one of that text's numbers. */
  within?: string;
}

/** The numbers that differ, in fields and in texts that are otherwise the same. */
function noisyValues(replyA: unknown, replyB: unknown, root: string[] = []): NoisyValue[] {
  return differingValues(replyA, replyB, root).flatMap((value): NoisyValue[] => {
    const { path, a, b } = value;
    // Binary data and an error's code are never noise.
    if (/^(error\.code|(?!structuredContent).*\.(data|blob))$/.test(path.join("."))) return [];
    if ([a, b].every((each) => typeof each === "number" || isLongInteger(each))) return [value];
    if (typeof a !== "string" || typeof b !== "string") return [];

    const [dataA, dataB] = [jsonIn(a), jsonIn(b)];
    if (dataA && dataB) return noisyValues(dataA, dataB, path);
    const frame = a.replace(NUMBER, "0");
    if (frame !== b.replace(NUMBER, "0")) return [];
    // A field that holds only an id is ignored whole. A text block never is, as it may later hold an error.
    if (frame === "0" && path.at(-1) !== "text") return [value];
    return differingValues(a.match(NUMBER), b.match(NUMBER), [...path, "numbers"]).map(
      (number) => ({ ...number, within: a }),
    );
  });
}

/** The ways to write a value's path, from the widest, with `*` for any item of a list, to the exact one. */
function candidatesFor(path: string[]): string[] {
  const exact = path.map((step) => (PLAIN_KEY.test(step) ? step : "*"));
  const anyItem = (steps: string[]): string[] =>
    steps.map((step, i) => (/^\d+$/.test(step) && steps[i - 1] !== "numbers" ? "*" : step));
  const [list, , ...inBlock] = exact;
  const isInText = (list === "content" || list === "contents") && inBlock[0] === "text";
  const shorter = isInText ? [anyItem(inBlock), inBlock] : [anyItem(exact)];
  return [...shorter, exact].map((steps) => steps.join("."));
}
