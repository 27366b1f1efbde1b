// The values that differ between two replies and are not counted, each with the reason.
import { HIDDEN } from "@larkspur/host/secrets";
import type { JsonObject } from "@larkspur/platform/json";
import { differingValues, quoted } from "./values.ts";

export const REASONS = {
  uuid: "a UUID that a write made up",
  id: "an id that a later call uses",
  time: "a time that follows the clock",
  ignored: "ignored",
  repeated: "a repeat of an ignored value",
  envelope: "metadata or a cache hint",
  secret: "a secret",
  folder: "the folder that the server ran in",
};

export interface PassedOver {
  /** The number of the call whose result holds the value. The first call is 1. */
  call: number;
  /** The value's path in the result, written as for `--ignore`. */
  path: string;
  reason: string;
  /** The two values as JSON, shortened if they are long. A secret or a folder has none. */
  a?: string;
  b?: string;
}

export type PassedValue = Omit<PassedOver, "call">;

export function passedValue(path: string[], reason: string, a: unknown, b: unknown): PassedValue {
  return { path: path.join("."), reason, a: quoted(a), b: quoted(b) };
}

type Forms = Record<"unmasked" | "plain", JsonObject>;

/** The texts that are equal only because each side's secrets and folder were masked. */
export function maskedValues(a: Forms, b: Forms): PassedValue[] {
  return differingValues(a.unmasked, b.unmasked).flatMap(({ path }) => {
    const [ofA, ofB] = [a, b].map(({ plain }) =>
      path.reduce<unknown>((holder, key) => Reflect.get(Object(holder), key), plain),
    );
    if (typeof ofA !== "string" || ofA !== ofB) return [];
    return { path: path.join("."), reason: ofA.includes(HIDDEN) ? REASONS.secret : REASONS.folder };
  });
}

export function describePassed({ path, reason, a, b }: PassedValue): string {
  return `${path}: ${reason}${a === undefined ? "" : ` (A: ${a}, B: ${b})`}`;
}
