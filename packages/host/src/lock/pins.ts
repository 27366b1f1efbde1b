import { canonicalJson, type JsonObject } from "@larkspur/platform/json";
import { revealed } from "@larkspur/platform/printable";
import { diffLines } from "diff";
import { CAPABILITY_NAMES } from "../capabilities.ts";
import { hashOf } from "../catalog/catalog.ts";
import type { Pins } from "../entry.ts";
import { type Redact, redacted } from "../secrets.ts";

export interface Difference {
  name: string;
  kind: "new" | "changed" | "gone";
  /** The lines of the definition that were removed and added. */
  lines: string;
}

/**
 * Secrets are removed before hashing, so that the lock holds none and a changed key does not count
 * as a changed tool.
 */
export function pinsOf<Item extends JsonObject>(
  listed: Item[],
  redact: Redact,
  key: keyof Item = "name",
): Pins {
  return new Map(
    listed.map((item) => {
      const definition = redacted(item, redact);
      return [String(item[key]), { hash: hashOf(definition), definition }];
    }),
  );
}

export function differences(locked: Pins, now: Pins): Difference[] {
  return [...new Set([...now.keys(), ...locked.keys()])].flatMap((name): Difference[] => {
    const [before, after] = [locked.get(name), now.get(name)];
    if (before?.hash === after?.hash) return [];
    if (!after) return [{ name, kind: "gone", lines: "" }];
    const lines = changedLines(before?.definition, after.definition);
    return [{ name, kind: before ? "changed" : "new", lines }];
  });
}

/** `noun` is the kind of definition, such as "prompt". It is left out for a tool. */
export function describeDifference(
  server: string,
  { name, kind, lines }: Difference,
  noun?: string,
): string {
  const subject = noun ? `the ${noun} ${name}` : name;
  return `${server}: ${subject} ${kind === "changed" ? "has changed" : `is ${kind}`}${lines && `\n${lines}`}`;
}

/**
 * Why a server that has not changed may list new tools, or give a tool an App, if it was locked with
 * fewer client capabilities.
 */
export function explainNewTools(
  server: string,
  found: Difference[],
  pinnedCapabilities: string[] | undefined,
): string[] {
  const hasGrown = found.some(({ kind, lines }) => kind === "new" || /^ +\+ +"ui["/]/m.test(lines));
  if (!pinnedCapabilities || !hasGrown) return [];
  const added = CAPABILITY_NAMES.filter((name) => !pinnedCapabilities.includes(name));
  if (added.length === 0) return [];
  return [
    `${server} was locked by an older Larkspur, which did not declare the client capability ${added.join(" or ")}. Some servers offer more tools, or Apps, to a client that declares it, so that may be why these tools differ. Read them before you accept them.`,
  ];
}

/**
 * Describes how a server's instructions differ from the lock, or returns `undefined` if they don't.
 */
export function describeInstructions(
  server: string,
  locked: string,
  now: string,
): string | undefined {
  if (locked === now) return undefined;
  const [before, after] = [locked, now].map((text) => (text ? text.split("\n") : undefined));
  return `${server}: its instructions ${locked ? "have changed" : "are new"}\n${changedLines(before, after)}`;
}

function changedLines(before: unknown, after: unknown): string {
  const [old = "", current = ""] = [before, after].map((value) =>
    value ? `${revealed(canonicalJson(value, 2))}\n` : "",
  );
  const mark = (sign: string, text: string): string[] =>
    text
      .split("\n")
      .filter(Boolean)
      .map((line) => `  ${sign} ${line}`);

  // Past 500 edits a minimal diff is slow to find, and the two whole versions are as easy to read.
  const parts = diffLines(old, current, { maxEditLength: 500 });
  if (!parts) return [...mark("-", old), ...mark("+", current)].join("\n");
  return parts
    .flatMap(({ added, removed, value }) =>
      added || removed ? mark(added ? "+" : "-", value) : [],
    )
    .join("\n");
}
