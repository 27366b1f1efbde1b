// A chat reads the numbers in an answer, where the Call view only passes them on.
import { isLongInteger, type JsonObject } from "@larkspur/platform/json";

/** A form's values as JSON. Throws if `parse`, with which the chat will read it, would change a number. */
export function unrounded(values: JsonObject, parse: (text: string) => unknown): string {
  return JSON.stringify(values, (_key, value) => {
    if (!isLongInteger(value)) return value;
    const typed = JSON.stringify(value);
    const read = JSON.stringify(parse(typed));
    if (significantDigits(typed) === significantDigits(read)) return value;
    throw new Error(
      `A chat can't hold the number ${typed}, and would make it ${read}. Change it, or send it from the Call view.`,
    );
  });
}

function significantDigits(number: string): string {
  return /[1-9](\d*[1-9])?/.exec(number.replace(/\.|e.*/gi, ""))?.[0] ?? "";
}
