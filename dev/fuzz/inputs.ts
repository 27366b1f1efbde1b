// Awkward inputs, made by spoiling valid ones, since random text seldom gets past a first check.
import * as fc from "fast-check";
import { isObject, parseJson } from "../../packages/platform/src/json.ts";

/** What parsers trip on: brackets, quotes, escapes, line ends, and names that every object has. */
const PIECES = [
  ..."\"'`“”‘\\/=:,.;@#$%&*-_+~!?|<>(){}[]a0 \t\n\r\0\u00a0\u0301\u2028\ufeff\ud800😀",
  ...["\r\n", "{{", "}}", "${", "/*", "//", "---\n", "- ", ": ", "[},", '{"a":', '\\"', " @“"],
  ...["__proto__", "constructor", "$toString", "{valueOf}", "1e999", "9".repeat(20)],
];

const ODD_VALUES: unknown[] = [
  null,
  true,
  -1,
  1e308,
  "",
  [],
  {},
  [[]],
  [null],
  { toString: 1 },
  ...PIECES,
];

const piece = fc.constantFrom(...PIECES);
const position = fc.noBias(fc.nat(99_999));

/** A text with a place in it at which `unit` can be repeated. */
export interface Pump {
  before: string;
  unit: string;
  after: string;
}

/**
 * Pumps made from the samples. The repeated unit is a few awkward pieces, or a part of the sample
 * itself.
 */
export function pumpsOf(samples: string[]): fc.Arbitrary<Pump> {
  const unit = fc.oneof(piece, joined(piece, 3), fc.integer({ min: 1, max: 40 }));
  return fc.tuple(fc.constantFrom(...samples), position, unit).map(([text, place, unit]) => {
    const at = place % (text.length + 1);
    const repeated = typeof unit === "string" ? unit : text.slice(at, at + unit);
    return { before: text.slice(0, at), unit: repeated || " ", after: text.slice(at) };
  });
}

export function pumped({ before, unit, after }: Pump, characters: number): string {
  return before + unit.repeat(Math.ceil(characters / unit.length)) + after;
}

export function inputsLike(samples: string[]): fc.Arbitrary<string> {
  const sample = fc.constantFrom(...samples);
  const edits = fc.array(fc.tuple(position, fc.nat(8), joined(piece, 2)), { maxLength: 4 });
  const edited = fc.tuple(sample, edits).map(([text, all]) => all.reduce(withEdit, text));
  const isJson = samples.some((text) => parseJson(text) !== undefined);
  const reshaped = fc.tuple(sample, position, fc.constantFrom(...ODD_VALUES)).map(withValue);
  return fc.oneof(
    { weight: 5, arbitrary: edited },
    { weight: isJson ? 8 : 0, arbitrary: reshaped },
    // This input is long enough to overflow the stack of a recursive parser.
    { weight: 1, arbitrary: pumpsOf(samples).map((pump) => pumped(pump, 20_000)) },
    { weight: 1, arbitrary: fc.oneof(joined(piece, 12), fc.string({ unit: "binary" })) },
  );
}

export function joined(part: fc.Arbitrary<string>, maxLength: number): fc.Arbitrary<string> {
  return fc.array(part, { maxLength }).map((parts) => parts.join(""));
}

function withEdit(text: string, [place, removed, added]: [number, number, string]): string {
  const at = place % (text.length + 1);
  return text.slice(0, at) + added + text.slice(at + removed);
}

/** The same JSON, with one of its values replaced. */
function withValue([text, place, odd]: [string, number, unknown]): string {
  const value = parseJson(text);
  if (value === undefined) return text;
  let countdown = place % countValues(value);
  return JSON.stringify(value, (_key, inner) => (countdown-- === 0 ? odd : inner));
}

function countValues(value: unknown): number {
  const inner = isObject(value) || Array.isArray(value) ? Object.values(value) : [];
  return inner.reduce<number>((sum, each) => sum + countValues(each), 1);
}
