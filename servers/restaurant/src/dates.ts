// Dates as people say them, turned into `2027-03-14`. Date libraries pick one reading of `01/02`;
// a booking on the wrong day is worse than a question, so here two readings are an error.
import { fold } from "./fold.ts";

const WEEKDAYS = [
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
  "Sunday",
] as const;

export type Weekday = (typeof WEEKDAYS)[number];

const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );

const DAYS_AHEAD = new Map([
  ["today", 0],
  ["tonight", 0],
  ["tomorrow", 1],
  ["day after tomorrow", 2],
]);

const SPELLINGS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]+)\.?(?:[ -](?<year>\d{4}))?$/,
  /^(?<month>[a-z]+)\.? (?<day>\d\d?)(?:st|nd|rd|th)?(?: (?<year>\d{4}))?$/,
];

const HOW = "Give the date as YYYY-MM-DD, today, tomorrow or a weekday.";
const FILLER = new Set(["on", "the", "of", "night", "evening"]);

export function parseDate(text: string, today: string): string {
  const words = fold(text.replaceAll(",", " "))
    .split(" ")
    .filter((word) => !FILLER.has(word));
  const readings = [...new Set(readingsOf(words, today))].sort();

  const [date, other] = readings;
  if (!date) throw new Error(`${JSON.stringify(text)} is not a date on the calendar. ${HOW}`);
  if (!other) return date;
  const both = readings.map(formatDate).join(" or ");
  throw new Error(`${JSON.stringify(text)} could be ${both}. Give the one meant as YYYY-MM-DD.`);
}

/** Every date that the words could mean. */
function readingsOf(words: string[], today: string): string[] {
  const ahead = DAYS_AHEAD.get(words.join(" "));
  if (ahead !== undefined) return [addDays(today, ahead)];

  const [first = "", ...rest] = words;
  const weekday = indexOfName(WEEKDAYS, words.at(-1) ?? "");
  if (weekday >= 0) {
    const withinWeek = weekday - WEEKDAYS.indexOf(weekdayOf(today));
    const fromToday = (withinWeek + 7) % 7;
    const coming = addDays(today, fromToday || 7);
    if (rest.length === 0) return [coming];
    if (rest.length === 1 && first === "this") return [addDays(today, fromToday)];
    // By "next Friday", some people mean the coming Friday, and some the Friday of next week.
    if (rest.length === 1 && first === "next") return [coming, addDays(today, withinWeek + 7)];
  }

  const named = WEEKDAYS[indexOfName(WEEKDAYS, first)];
  if (!named) return calendarReadings(words.join(" "), today);
  const dates = calendarReadings(rest.join(" "), today);
  const agreeing = dates.filter((date) => weekdayOf(date) === named);
  if (dates[0] && agreeing.length === 0) {
    throw new Error(`${dates[0]} is a ${weekdayOf(dates[0])}, not a ${named}. Give just one.`);
  }
  return agreeing;
}

function calendarReadings(text: string, today: string): string[] {
  const [, a, b, year] = /^(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4})?)?$/.exec(text) ?? [];
  if (a && b) return [...dateOf(year, a, b, today), ...dateOf(year, b, a, today)];

  const parts = SPELLINGS.map((spelling) => spelling.exec(text)?.groups).find(Boolean);
  return parts?.month && parts.day ? dateOf(parts.year, parts.month, parts.day, today) : [];
}

/** The date, if it exists. With no year, it is the next time that the day comes round. */
function dateOf(year: string | undefined, month: string, day: string, today: string): string[] {
  const number = Number(month) || indexOfName(MONTHS, month) + 1;
  const monthAndDay = `${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
  const nextYear = Number(today.slice(0, 4)) + (monthAndDay < today.slice(5) ? 1 : 0);
  const date = `${year ?? nextYear}-${monthAndDay}`;
  // JavaScript would take 30 February for a day in March.
  return !Number.isNaN(Date.parse(date)) && addDays(date, 0) === date ? [date] : [];
}

/** Finds a name by its first three letters or more. */
function indexOfName(names: readonly string[], word: string): number {
  const start = word.replace(/\.$/, "");
  return start.length < 3 ? -1 : names.findIndex((name) => name.toLowerCase().startsWith(start));
}

// JavaScript parses a date with no time as UTC, so daylight saving can't shift the result.
function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

export function weekdayOf(date: string): Weekday {
  return WEEKDAYS[new Date(date).getUTCDay() - 1] ?? "Sunday";
}

/** A date with its weekday, such as `Sunday 2027-03-14`, so that a reader notices a wrong day. */
export function formatDate(date: string): string {
  return `${weekdayOf(date)} ${date}`;
}

/** The date in this machine's time zone. */
export function localDate(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
