// Cuts a range of numbers or sizes at a union's bounds, since its branches may cover the range only together.
import type { JsonObject } from "@larkspur/platform/json";
import { numbersIn, outOfBounds, SIZES } from "./limits.ts";
import { type Alternative, type Type, typeOf } from "./normal-form.ts";

const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];

/** A part of the source's range with no bound inside it. */
export interface Piece {
  bounds: JsonObject;
  words: string;
  /** The piece as JSON, if it is a single number. */
  json?: string;
}

/** Cuts the source's range at each bound in the union. Returns undefined if no branch has a bound. */
export function piecesOf(
  type: Type,
  source: JsonObject[],
  union: Alternative[],
): Piece[] | undefined {
  const [least, most, subject, unit] = SIZES[type] ?? [];
  const keywords = least && most ? [least, most] : BOUNDS;
  const boundsIn = (parts: JsonObject[]): number[] => keywords.flatMap((k) => numbersIn(parts, k));
  const cuts = union.flatMap(({ parts, values }) => [
    ...boundsIn(parts),
    ...(least ? [] : [...(values?.values() ?? [])].filter((value) => typeof value === "number")),
  ]);
  if (cuts.length === 0) return undefined;

  const points = [...new Set([...cuts, ...boundsIn(source)])].sort((a, b) => a - b);
  const pieces: Piece[] = [];
  const add = (piece: Piece): void => {
    const isInSource =
      piece.json === undefined
        ? isInRange(type, [piece.bounds], source)
        : outOfBounds(type, [piece.bounds], source).length === 0;
    if (isInSource) pieces.push(piece);
  };
  const addWhole = (from: number, to: number): void => {
    if (from > to) return;
    const words = rangeInWords(from, to);
    if (least && most)
      add({ bounds: { [least]: from, [most]: to }, words: `${subject} of ${words} ${unit}` });
    else if (from === to) addNumber(from);
    else add({ bounds: { minimum: from, maximum: to }, words: `whole numbers of ${words}` });
  };
  const addNumber = (at: number): void =>
    add({ bounds: { minimum: at, maximum: at }, words: String(at), json: String(at) });

  let low = least ? -1 : -Infinity;
  for (const high of [...points, Infinity]) {
    if (type !== "fraction") {
      addWhole(Math.floor(low) + 1, Math.ceil(high) - 1);
      if (Number.isInteger(high)) addWhole(high, high);
    } else {
      const sides = [low > -Infinity && `above ${low}`, high < Infinity && `below ${high}`];
      const words = `fractions ${sides.filter(Boolean).join(" and ")}`;
      add({ bounds: { exclusiveMinimum: low, exclusiveMaximum: high }, words });
      if (high < Infinity && typeOf(high) === type) addNumber(high);
    }
    low = high;
  }
  return pieces;
}

/** Whether the source's range is within the target's, whatever other rules the target has. */
export function isInRange(type: Type, source: JsonObject[], target: JsonObject[]): boolean {
  const ranges = target.map(({ multipleOf: _step, uniqueItems: _isUnique, ...rest }) => rest);
  return outOfBounds(type, source, ranges).length === 0;
}

function rangeInWords(from: number, to: number): string {
  if (from === to) return String(from);
  if (from === -Infinity) return `${to} or less`;
  return to === Infinity ? `${from} or more` : `${from} to ${to}`;
}
