// Turns the words that a user typed into the arguments of a tool.
import { UsageError } from "@larkspur/platform/errors";
import { isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { convertArguments } from "../catalog/arguments.ts";
import { keyAndValue, splitWords, type Word } from "../words.ts";

/** A tool's name and arguments in short, such as `search(query, limit?)`. */
export function signature(name: string, schema: JsonObject): string {
  const required = requiredOf(schema);
  const names = Object.keys(propertiesOf(schema));
  return `${name}(${names.map((key) => (required.includes(key) ? key : `${key}?`)).join(", ")})`;
}

/** One JSON object is taken as it is. `key=value` words are converted by the schema. */
export function toolArguments(typed: string | Word[], schema: JsonObject): JsonObject {
  const text = typeof typed === "string" ? typed : typed.map((word) => word.text).join(" ");
  if (/^\s*[{[]/.test(text)) {
    const value = parseExact(text);
    if (isObject(value)) return value;
    throw new UsageError(
      'The arguments are not a JSON object. Write {"key": "value"}, or key=value.',
    );
  }

  const given = new Map<string, string>();
  for (const word of typeof typed === "string" ? splitWords(typed) : typed) {
    const pair = keyAndValue({ ...word, quoted: false });
    if (!pair) {
      const names = Object.keys(propertiesOf(schema)).join(", ") || "none";
      throw new UsageError(
        `"${word.text}" is not key=value. Put quotes around a value with spaces. The keys are: ${names}.`,
      );
    }
    if (given.has(pair[0])) {
      throw new UsageError(
        `${pair[0]} is given twice. Write a list as JSON: ${pair[0]}=["a","b"].`,
      );
    }
    given.set(...pair);
  }
  return convertArguments(Object.fromEntries(given), schema);
}
