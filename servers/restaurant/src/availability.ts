// Which tables are free. These are pure functions of a request and that day's bookings.
import type { Booking } from "./bookings.ts";
import { formatDate, localDate, parseDate, weekdayOf } from "./dates.ts";
import { describeHours, RESTAURANTS, type Restaurant, seatingTimes } from "./restaurants.ts";
import { formatTime, parseTime } from "./times.ts";

/** What a guest asks for. Any of the restaurants will do, and the first is tried first. */
export interface BookingRequest {
  restaurants: Restaurant[];
  date: string;
  time: number;
  partySize: number;
  /** The earliest bookable minute of that date: now if it is today, and else 0. */
  earliest: number;
}

export interface Slot {
  restaurant: Restaurant;
  time: number;
}

interface FreeSlot extends Slot {
  tableNumber: number;
}

const MAX_OFFERS = 4;

/** The time that was asked for has passed. */
export class PastError extends Error {}

/** Parses a date and time as a person wrote them, and refuses a time in the past. */
export function parseRequest(
  restaurants: Restaurant[],
  said: { date: string; time: string; party_size: number },
  now: Date = new Date(),
): BookingRequest {
  const today = localDate(now);
  const minute = now.getHours() * 60 + now.getMinutes();
  const [date, time] = [parseDate(said.date, today), parseTime(said.time)];
  const earliest = date === today ? minute : 0;

  if (date < today || time < earliest) {
    throw new PastError(
      `${formatDate(date)} at ${formatTime(time)} is in the past: it is now ${formatDate(today)} at ${formatTime(minute)}. Choose a later time.`,
    );
  }
  return { restaurants, date, time, partySize: said.party_size, earliest };
}

/** Every time at which the request's restaurants seat guests that day, taken or not. */
export function slotsOf({ restaurants, date, earliest }: BookingRequest): Slot[] {
  return restaurants
    .filter(({ closed }) => !closed.includes(weekdayOf(date)))
    .flatMap((restaurant) => seatingTimes(restaurant).map((time) => ({ restaurant, time })))
    .filter(({ time }) => time >= earliest);
}

/** The few free slots nearest to the request, each with the smallest table that fits. */
export function nearestFree(request: BookingRequest, bookings: Booking[]): FreeSlot[] {
  const distance = ({ time }: Slot): number => Math.abs(time - request.time);
  return slotsOf(request)
    .map((slot) => ({ ...slot, tableNumber: freeTable(slot, request.partySize, bookings) }))
    .filter(({ tableNumber }) => tableNumber > 0)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MAX_OFFERS);
}

/** The number of the first table that fits and is free for the whole sitting, or 0. */
function freeTable({ restaurant, time }: Slot, partySize: number, bookings: Booking[]): number {
  const taken = bookings
    .filter((booking) => booking.restaurant === restaurant.name)
    .filter(({ starts, ends }) => starts < time + restaurant.sitting && time < ends)
    .map(({ table_number }) => table_number);
  return (
    1 + restaurant.tables.findIndex((seats, i) => seats >= partySize && !taken.includes(i + 1))
  );
}

/** Why a request can't be met, in a sentence for each of its restaurants. */
export function whyNot({ restaurants, date, time, partySize }: BookingRequest): string {
  const fits = ({ tables }: Restaurant): boolean => Math.max(...tables) >= partySize;

  const reason = (restaurant: Restaurant): string => {
    const hours = describeHours(restaurant);
    if (!fits(restaurant)) {
      const larger = RESTAURANTS.filter(fits).map(({ name }) => name);
      return `seats at most ${Math.max(...restaurant.tables)} (for ${partySize}, try ${larger.join(" or ")})`;
    }
    if (restaurant.closed.includes(weekdayOf(date))) {
      return `is closed on ${formatDate(date)}: it is open ${hours}`;
    }
    if (!seatingTimes(restaurant).includes(time)) {
      return `seats no one at ${formatTime(time)}: it is open ${hours}, and seats on the quarter hour until ${restaurant.sitting} minutes before closing`;
    }
    return `has no table for ${partySize} at ${formatTime(time)} on ${formatDate(date)}`;
  };
  return restaurants.map((restaurant) => `${restaurant.name} ${reason(restaurant)}.`).join(" ");
}
