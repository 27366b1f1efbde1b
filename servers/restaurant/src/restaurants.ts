// The restaurants, all fictional, and how to find them by name or cuisine.
import type { Weekday } from "./dates.ts";
import { fold } from "./fold.ts";
import { parseTime } from "./times.ts";

export interface Restaurant {
  name: string;
  cuisine: string;
  /** The start of the restaurant's confirmation codes, such as KUMO. */
  prefix: string;
  hours: [opens: string, closes: string][];
  closed: Weekday[];
  /** How long a party keeps its table, in minutes. */
  sitting: number;
  /** The seats at table 1, table 2 and so on, smallest first. */
  tables: number[];
}

// Stored bookings refer to a restaurant by its name, and to a table by its number.
export const RESTAURANTS: Restaurant[] = [
  {
    name: "Trattoria Lucciola",
    cuisine: "Italian",
    prefix: "LUCCIOLA",
    hours: [
      ["12:00", "15:00"],
      ["17:30", "23:00"],
    ],
    closed: ["Monday"],
    sitting: 90,
    tables: [2, 2, 4, 4, 6],
  },
  {
    name: "Osteria Girasole",
    cuisine: "Italian",
    prefix: "GIRASOLE",
    hours: [["17:00", "22:30"]],
    closed: ["Tuesday"],
    sitting: 90,
    tables: [2, 4, 8],
  },
  {
    name: "Kumo Sushi",
    cuisine: "Japanese",
    prefix: "KUMO",
    hours: [["17:00", "22:00"]],
    closed: ["Sunday"],
    sitting: 60,
    tables: [2, 2, 4],
  },
  {
    name: "Saffron Terrace",
    cuisine: "Indian",
    prefix: "SAFFRON",
    hours: [["12:00", "23:00"]],
    closed: [],
    sitting: 90,
    tables: [2, 2, 4, 4, 6, 12],
  },
  {
    name: "Café Alouette",
    cuisine: "French",
    prefix: "ALOUETTE",
    hours: [["18:00", "23:00"]],
    closed: ["Sunday", "Monday"],
    sitting: 120,
    tables: [2, 2, 4, 6],
  },
  {
    name: "Casa Colibrí",
    cuisine: "Mexican",
    prefix: "COLIBRI",
    hours: [["12:00", "22:00"]],
    closed: [],
    sitting: 75,
    tables: [2, 4, 4, 8],
  },
];

export const DIRECTORY = RESTAURANTS.map(({ name, cuisine }) => `${name} (${cuisine})`).join(", ");

export const LARGEST_PARTY = Math.max(...RESTAURANTS.flatMap(({ tables }) => tables));

const FILLER = new Set(["a", "an", "any", "the", "restaurant", "place", "food", "cuisine"]);

/** The restaurant with that name or part of a name, or all those of that cuisine. */
export function findRestaurants(text: string): Restaurant[] {
  const wanted = wordsOf(text).filter((word) => !FILLER.has(word));
  const found = RESTAURANTS.filter(({ name, cuisine }) => {
    const known = wordsOf(`${name} ${cuisine}`);
    return wanted.length > 0 && wanted.every((word) => known.includes(word));
  });
  if (found.length > 0) return found;
  throw new Error(`No restaurant or cuisine matches ${JSON.stringify(text)}. Try: ${DIRECTORY}.`);
}

function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** When a party may sit down: each quarter hour that leaves a whole sitting before closing. */
export function seatingTimes({ hours, sitting }: Restaurant): number[] {
  return hours.flatMap(([opens, closes]) => {
    const [first, last] = [parseTime(opens), parseTime(closes) - sitting];
    return Array.from({ length: Math.floor((last - first) / 15) + 1 }, (_, i) => first + i * 15);
  });
}

export function describeHours({ hours, closed }: Restaurant): string {
  const days = closed.length > 0 ? `every day but ${closed.join(" and ")}` : "every day";
  return `${hours.map((period) => period.join("–")).join(" and ")} ${days}`;
}
