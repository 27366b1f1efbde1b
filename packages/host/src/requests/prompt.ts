// Turns the words that a user typed into the arguments of a prompt.
import { UsageError } from "@larkspur/platform/errors";
import type { Prompt } from "../lists.ts";
import { keyAndValue, type Word } from "../words.ts";

export function promptUsage({ name, arguments: declared }: Prompt): string {
  return [name, ...declared.map((a) => (a.required ? `<${a.name}>` : `[${a.name}]`))].join(" ");
}

/** Words of the form `key=value` go to that argument, and the others fill the rest in order. */
export function promptArguments(
  prompt: Prompt,
  words: Word[],
  command: string,
): Record<string, string> {
  const names = prompt.arguments.map(({ name }) => name);
  const mismatch = (problem: string): UsageError =>
    new UsageError(`${problem}\nUsage: ${command} ${promptUsage(prompt)}`);

  const given = new Map<string, string>();
  const values: string[] = [];
  for (const word of words) {
    const [key = "", value = ""] = keyAndValue(word) ?? [];
    if (given.has(key)) throw mismatch(`${key} is given twice.`);
    if (names.includes(key)) given.set(key, value);
    // After a plain value, `x=1` is more likely a piece of code than a misspelt name.
    else if (/^[\w-]+$/.test(key) && values.length === 0) {
      throw mismatch(
        `${prompt.name} has no argument ${key}. For a value with "=" in it, write NAME=VALUE.`,
      );
    } else values.push(word.text);
  }

  const open = names.filter((name) => !given.has(name));
  if (values.length > open.length) {
    const takes = `${names.length} argument${names.length === 1 ? "" : "s"}`;
    throw mismatch(
      `${prompt.name} takes ${takes}, not ${words.length}. Put quotes around a value with spaces.`,
    );
  }
  for (const [index, name] of open.slice(0, values.length).entries()) {
    given.set(name, values[index] ?? "");
  }

  const missing = prompt.arguments.filter(({ name, required }) => required && !given.has(name));
  if (missing.length > 0) {
    throw mismatch(`${prompt.name} needs ${missing.map(({ name }) => name).join(" and ")}.`);
  }
  return Object.fromEntries(given);
}
