import { hash, randomBytes } from "node:crypto";
import type { Random } from "../api.ts";

export function newSeed(): string {
  return randomBytes(4).toString("hex");
}

/** The same seed gives the same values, on any machine. */
export function seededRandom(seed: string): Random {
  let drawn = 0;
  const integer = (from: number, to: number): number =>
    from + (hash("sha256", `${drawn++} ${seed}`, "buffer").readUIntBE(0, 6) % (to - from + 1));
  const letter = (letters: string): string => letters.charAt(integer(0, letters.length - 1));

  return {
    integer,
    decimal: (from, below) => (integer(from, below - 1) * 10 + integer(1, 9)) / 10,
    word: () =>
      Array.from({ length: 4 }, () => letter("bdfghklmnprstvz") + letter("aeiou")).join(""),
  };
}
