// The paths that `--ignore` and a call's own "ignore" take, and the values that each one covers.
import { UsageError } from "@larkspur/platform/errors";
import { isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { NUMBER, stepsOf } from "../calls/references.ts";

export interface IgnoredPath {
  /** The path as the user wrote it. */
  written: string;
  /** The steps that are still to be taken. `*` matches any key or index. */
  steps: string[];
  /** True if the step `numbers` is a field's name here, and so must not match a number in a sentence. */
  isField?: boolean;
}

/** A path, and the same path inside each text block, which usually repeats the structured content as JSON. */
export function parseIgnored(written: string): IgnoredPath[] {
  const steps = stepsOf(written);
  if (steps.includes(""))
    throw new UsageError(
      `A path to ignore is written like structuredContent.items.*.due, and "${written}" is not.`,
    );
  const [first, ...rest] = steps;
  const isStructured = first === "structuredContent" && rest.length > 0;
  if (first !== "text" && !isStructured) return [{ written, steps }];
  const inText = ["content", "contents"].map((list) => ({
    written,
    steps: [list, "*", "text", ...rest],
    isField: isStructured && rest[0] === "numbers",
  }));
  return [{ written, steps }, ...inText];
}

export function jsonIn(text: string): unknown {
  return /^\s*[[{]/.test(text) ? parseExact(text) : undefined;
}

/** Finds the values that a path would ignore in a reply. It takes each text apart only once. */
export class Coverage {
  readonly #texts = new Map<string, unknown>();

  /** The full path of each such value, with no `*`. */
  of(written: string, replies: JsonObject[]): string[] {
    return parseIgnored(written).flatMap(({ steps }) =>
      replies.flatMap((reply) => this.#find(reply, steps, [])),
    );
  }

  #find(value: unknown, [step, ...rest]: string[], path: string[]): string[] {
    if (step === undefined) return [path.join(".")];
    const holder = typeof value === "string" ? this.#partsOf(value) : value;
    if (!isObject(holder) && !Array.isArray(holder)) return [];
    const keys = step === "*" ? Object.keys(holder) : Object.hasOwn(holder, step) ? [step] : [];
    return keys.flatMap((key) => this.#find(Reflect.get(holder, key), rest, [...path, key]));
  }

  #partsOf(text: string): unknown {
    if (!this.#texts.has(text))
      this.#texts.set(text, jsonIn(text) ?? { numbers: text.match(NUMBER) ?? [] });
    return this.#texts.get(text);
  }
}
