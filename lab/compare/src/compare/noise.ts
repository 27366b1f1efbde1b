// Finds the `--ignore` paths that would drop the differences which may be noise, such as a duration.
import { isLongInteger, type JsonObject, parseExact } from "@larkspur/platform/json";
import { asText } from "../calls/references.ts";
import { type DifferingValue, differingValues } from "./values.ts";

const WORD = /[\w-]+(?:[.:]\d+)*/g;

/** `b` is aligned with `a`, so that only what counts as a difference is left. */
export function noisyPaths(a: JsonObject, b: JsonObject): string[] {
  const noisy = differingValues(a, b).flatMap(insideJson).filter(mayBeNoise);
  const structured = noisy.filter(({ path }) => path[0] === "structuredContent");
  const paths = new Set(structured.map(({ path }) => written(path)));
  const quotable = new Set(structured.flatMap(changedWords));

  for (const value of noisy) {
    const [list, , field, ...rest] = value.path;
    const isInText = (list === "content" || list === "contents") && field === "text";
    // A path in the structured content also covers a text that repeats or quotes its value.
    if (!isInText) paths.add(written(value.path));
    else if (rest.length > 0) {
      if (!paths.has(written(["structuredContent", ...rest]))) paths.add(written([field, ...rest]));
    } else if (!/\s/.test(asText(value.a)) || !changedWords(value).every((w) => quotable.has(w)))
      paths.add(value.path.join("."));
  }
  return [...paths];
}

/** The options as they are typed in a shell. */
export function ignoreOptions(paths: string[]): string {
  return [...new Set(paths)]
    .map((path) => `--ignore ${path.includes("*") ? `"${path}"` : path}`)
    .join(" ");
}

function insideJson(value: DifferingValue): DifferingValue[] {
  const [a, b] = [value.a, value.b].map((text) =>
    typeof text === "string" && /^\s*[[{]/.test(text) ? parseExact(text) : undefined,
  );
  return a && b ? differingValues(a, b, value.path).flatMap(insideJson) : [value];
}

/** Two numbers, or two texts that differ only in words with a digit. Binary data is not noise. */
function mayBeNoise({ path, a, b }: DifferingValue): boolean {
  if ([a, b].every((value) => typeof value === "number" || isLongInteger(value))) return true;
  if (typeof a !== "string" || typeof b !== "string") return false;
  if (path[0] !== "structuredContent" && /^(data|blob)$/.test(path.at(-1) ?? "")) return false;
  const frame = (text: string): string => text.replace(WORD, (w) => (/\d/.test(w) ? "0" : w));
  return frame(a) === frame(b);
}

function changedWords({ a, b }: DifferingValue): string[] {
  const [ofA = [], ofB = []] = [a, b].map((value) => asText(value).match(WORD) ?? []);
  return ofA.flatMap((word, index) => (word === ofB[index] ? [] : `${word} ${ofB[index]}`));
}

/** `*` stands for any item of a list, and for a key that a path or a shell would misread. */
function written(path: string[]): string {
  return path.map((step) => (/^(?!\d+$)[\p{L}\p{N}_-]+$/u.test(step) ? step : "*")).join(".");
}
