import { hash } from "node:crypto";

const MAX_LENGTH = 64;

/** The nearest name that providers accept: 1 to 64 letters, digits, `_` and `-`. */
export function legalName(name: string): string {
  return name.replace(/[^a-zA-Z0-9_-]/g, "_").slice(0, MAX_LENGTH) || "_";
}

/**
 * A legal name that is not yet taken. If the wanted name is too long or taken, a hash of it is
 * appended. A counter would depend on the order of the tools.
 */
export function alias(wanted: string, taken: Set<string>): string {
  const isTooLong = wanted.length > MAX_LENGTH;
  let name = legalName(wanted);
  for (let attempt = 0; taken.has(name) || (attempt === 0 && isTooLong); attempt++) {
    const suffix = hash("sha256", `${attempt}:${wanted}`).slice(0, 8);
    name = `${legalName(wanted).slice(0, MAX_LENGTH - 9)}_${suffix}`;
  }
  return name;
}
