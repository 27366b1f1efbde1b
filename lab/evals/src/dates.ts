// `{{date today+1}}` and the like, which keep a file of tasks from going stale.
import { parseExact } from "@larkspur/platform/json";

const PLACEHOLDER = /\{\{\s*(date|weekday|day)\s+([^{}]{1,40})\}\}/gi;
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

/** Fills in each placeholder of a text. Throws for one that names no day. */
export function withDates(text: string, now: Date): string {
  return text.replace(PLACEHOLDER, (whole, form: string, name: string) => {
    const day = dayNamed(name, now);
    if (day) return spell(day, form.toLowerCase());
    throw new Error(`${whole} names no day. Write today, today+3, Friday or Friday+7`);
  });
}

/** A copy of some JSON data, with the placeholders in every string filled in. */
export function datedCopy<Data>(data: Data, now: Date): Data {
  const text = JSON.stringify(data, (_key, value) =>
    typeof value === "string" ? withDates(value, now) : value,
  );
  return parseExact(text) as Data;
}

/**
 * The day that a name such as `Friday+7` means. A weekday is the first one after today. The result
 * is in UTC, where every day has 24 hours.
 */
function dayNamed(name: string, now: Date): Date | undefined {
  const [, start = "", offset = "0"] =
    /^([a-z]+)([+-]\d{1,4})?$/.exec(name.replace(/\s/g, "").toLowerCase()) ?? [];
  const weekday = WEEKDAYS.indexOf(start);
  if (start !== "today" && weekday < 0) return undefined;

  const ahead = start === "today" ? 0 : (weekday - now.getDay() + 7) % 7 || 7;
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + ahead + +offset));
}

function spell(day: Date, form: string): string {
  if (form === "date") return day.toISOString().slice(0, 10);
  const parts: Intl.DateTimeFormatOptions =
    form === "weekday" ? { weekday: "long" } : { day: "numeric", month: "long" };
  return day.toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}
