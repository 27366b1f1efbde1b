// The tools as plain functions: `await listBookings({ dir }, {})` needs no server.
import * as z from "zod";
import { parseRequest } from "./availability.ts";
import { type Booking, bookingByCode, findBookings, markCancelled } from "./bookings.ts";
import { localDate, parseDate } from "./dates.ts";
import { offerAgain, reserve } from "./reserve.ts";
import { DIRECTORY, findRestaurants, LARGEST_PARTY, RESTAURANTS } from "./restaurants.ts";
import { changeStore, readStore, type Store } from "./store.ts";
import { formatTime } from "./times.ts";

export interface Desk {
  /** The folder that keeps the bookings. */
  dir: string;
  /** The clock, if it is not this machine's. */
  now?: () => Date;
}

const MAX_LISTED = 50;
const words = z.string().trim().max(100, "A value may have at most 100 characters.");

export const bookInput = z.object({
  restaurant: words.describe(`A restaurant's name, or a cuisine. There are: ${DIRECTORY}.`),
  date: words.describe("YYYY-MM-DD, today, tomorrow, or a weekday such as Friday"),
  time: words.describe("When to sit down, such as 19:30 or 7pm"),
  party_size: z
    .int(`A party is a whole number of people, from 1 to ${LARGEST_PARTY}.`)
    .min(1)
    .max(LARGEST_PARTY)
    .describe("How many people"),
  guest_name: words
    .refine(
      (name) => /[\p{L}\p{N}]/u.test(name) && !/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(name),
      "Give the guest's name, as one line of plain text.",
    )
    .describe("The name to book under. Ask the user if you don't know it."),
});

const booking = z.object({
  confirmation_code: z.string().describe("Such as KUMO-101"),
  restaurant: z.string(),
  date: z.string().describe("YYYY-MM-DD"),
  time: z.string().describe("HH:MM, on the 24-hour clock"),
  until: z.string().describe("When the table is needed again"),
  party_size: z.int(),
  guest_name: z.string(),
  table: z.int().describe("The table's number"),
});

export const bookOutput = booking.extend({
  already_booked: z.boolean().describe("Whether an earlier call had made this very booking"),
});

/**
 * When the time is not free, it throws an error with `offers`. To take one, call it again with the
 * same input and that offer.
 */
export async function bookRestaurant(
  desk: Desk,
  input: z.input<typeof bookInput>,
  offer?: string,
  signal?: AbortSignal,
): Promise<z.infer<typeof bookOutput>> {
  const said = parse(bookInput, input);
  const request = parseRequest(findRestaurants(said.restaurant), said, desk.now?.());
  const made = await changeStore(
    desk.dir,
    (store) => reserve(store, request, said.guest_name, offer),
    signal,
  );
  return { ...readable(made.booking), already_booked: made.isRepeat };
}

/** The error for a booking whose other times were declined. It names the times that are free. */
export function declinedBooking(desk: Desk, input: z.input<typeof bookInput>): Promise<Error> {
  const said = parse(bookInput, input);
  const request = parseRequest(findRestaurants(said.restaurant), said, desk.now?.());
  return readStore(desk.dir, (store) => offerAgain(store, request));
}

export const listInput = z.object({
  guest_name: words.optional().describe("Only this guest's. Part of the name will do."),
  restaurant: words.optional().describe("Only at this restaurant, or those of this cuisine"),
  date: words.optional().describe("Only on this day: YYYY-MM-DD, today, tomorrow or a weekday"),
});

export const listOutput = z.object({
  bookings: z.array(booking).describe("Earliest first"),
  more: z.boolean().describe("Whether more bookings match than were returned"),
});

export async function listBookings(
  desk: Desk,
  input: z.input<typeof listInput>,
): Promise<z.infer<typeof listOutput>> {
  const { guest_name, restaurant, date } = parse(listInput, input);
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
  return { bookings: found.slice(0, MAX_LISTED).map(readable), more: found.length > MAX_LISTED };
}

export const cancelInput = z.object({
  confirmation_code: words.describe("The booking's code, such as KUMO-101"),
});

export const cancelOutput = booking.extend({
  already_cancelled: z.boolean().describe("Whether an earlier call had cancelled it"),
});

export async function cancelBooking(
  desk: Desk,
  input: z.input<typeof cancelInput>,
  signal?: AbortSignal,
): Promise<z.infer<typeof cancelOutput>> {
  const { confirmation_code } = parse(cancelInput, input);
  const cancel = (store: Store): z.infer<typeof cancelOutput> => {
    const found = bookingByCode(store, confirmation_code);
    if (!found) {
      throw new Error(
        `No booking has the code ${JSON.stringify(confirmation_code)}. List the guest's bookings to find it.`,
      );
    }
    markCancelled(store, found.code);
    return { ...readable(found), already_cancelled: found.cancelled === 1 };
  };
  return changeStore(desk.dir, cancel, signal);
}

function readable(stored: Booking): z.infer<typeof booking> {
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

/** As `schema.parse`, but the error is plain sentences, which hold whatever a tool calls its inputs. */
function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new Error(parsed.error.issues.map(({ message }) => message).join(" "));
}
