// The tools as plain functions: `await listBookings({ dir }, {})` needs no server.
import * as z from "zod";
import { parseRequest } from "./availability.ts";
import { type Booking, bookingByCode, findBookings, markCancelled } from "./bookings.ts";
import { localDate, parseDate } from "./dates.ts";
import { guestName, partySize, shortText } from "./fields.ts";
import { offerAgain, reserve } from "./reserve.ts";
import { findRestaurants, RESTAURANTS } from "./restaurants.ts";
import { changeStore, readStore, type Store } from "./store.ts";
import { formatTime } from "./times.ts";

/** The tools' dependencies. */
export interface Desk {
  /** The folder that keeps the bookings. */
  dir: string;
  /** The clock, if it is not this machine's. */
  now?: () => Date;
}

const MAX_LISTED = 50;

export type BookInput = {
  /** A restaurant's name, or a cuisine. */
  restaurant: string;
  date: string;
  time: string;
  party_size: number;
  guest_name: string;
};

/** A booking as the tools return it. */
export type Confirmation = {
  confirmation_code: string;
  restaurant: string;
  date: string;
  time: string;
  until: string;
  party_size: number;
  guest_name: string;
  table: number;
};

export type Booked = Confirmation & { already_booked: boolean };
export type Cancelled = Confirmation & { already_cancelled: boolean };
export type Listed = { bookings: Confirmation[]; more: boolean };

// A program may call these functions with no server, so they check their own arguments.
const bookArguments = z.object({
  restaurant: shortText,
  date: shortText,
  time: shortText,
  party_size: partySize,
  guest_name: guestName,
});
const listArguments = z
  .object({ guest_name: shortText, restaurant: shortText, date: shortText })
  .partial();
const cancelArguments = z.object({ confirmation_code: shortText });

/**
 * Books a table. If the time is not free, it throws an error whose `offers` are other times. To take
 * one, call it again with the same input and that offer.
 */
export async function bookRestaurant(
  desk: Desk,
  input: BookInput,
  offer?: string,
  signal?: AbortSignal,
): Promise<Booked> {
  const said = parse(bookArguments, input);
  const request = parseRequest(findRestaurants(said.restaurant), said, desk.now?.());
  const made = await changeStore(
    desk.dir,
    (store) => reserve(store, request, said.guest_name, offer),
    signal,
  );
  return { ...confirmationOf(made.booking), already_booked: made.isRepeat };
}

/** The error to give when the user declines the other times. It names the times that are free. */
export function declinedBooking(desk: Desk, input: BookInput): Promise<Error> {
  const said = parse(bookArguments, input);
  const request = parseRequest(findRestaurants(said.restaurant), said, desk.now?.());
  return readStore(desk.dir, (store) => offerAgain(store, request));
}

export async function listBookings(
  desk: Desk,
  input: { guest_name?: string; restaurant?: string; date?: string },
): Promise<Listed> {
  const { guest_name, restaurant, date } = parse(listArguments, input);
  const today = localDate(desk.now?.() ?? new Date());
  const day = date ? parseDate(date, today) : undefined;
  const filter = {
    from: day ?? today,
    to: day ?? "9999-12-31",
    restaurants: (restaurant ? findRestaurants(restaurant) : RESTAURANTS).map(({ name }) => name),
    guest: guest_name ?? "",
    limit: MAX_LISTED + 1,
  };
  const found = await readStore(desk.dir, (store) => findBookings(store, filter));
  return {
    bookings: found.slice(0, MAX_LISTED).map(confirmationOf),
    more: found.length > MAX_LISTED,
  };
}

export async function cancelBooking(
  desk: Desk,
  input: { confirmation_code: string },
  signal?: AbortSignal,
): Promise<Cancelled> {
  const { confirmation_code } = parse(cancelArguments, input);
  const cancel = (store: Store): Cancelled => {
    const found = bookingByCode(store, confirmation_code);
    if (!found) {
      throw new Error(
        `No booking has the code ${JSON.stringify(confirmation_code)}. List the guest's bookings to find it.`,
      );
    }
    markCancelled(store, found.code);
    return { ...confirmationOf(found), already_cancelled: found.cancelled === 1 };
  };
  return changeStore(desk.dir, cancel, signal);
}

export function confirmationOf(stored: Booking): Confirmation {
  return {
    confirmation_code: stored.code,
    restaurant: stored.restaurant,
    date: stored.date,
    time: formatTime(stored.starts),
    until: formatTime(stored.ends),
    party_size: stored.party_size,
    guest_name: stored.guest_name,
    table: stored.table_number,
  };
}

/** Like `schema.parse`, but its error names no field, since the `vague` variant renames them all. */
function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new Error(parsed.error.issues.map(({ message }) => message).join(" "));
}
