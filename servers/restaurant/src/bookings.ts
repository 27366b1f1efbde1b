// The SQL that reads and changes bookings.
import { fold } from "./fold.ts";
import type { Store } from "./store.ts";

export interface Booking {
  code: string;
  restaurant: string;
  table_number: number;
  date: string;
  /** When the booking starts and ends, in minutes after midnight. */
  starts: number;
  ends: number;
  /** The time that the guest wanted, which differs from `starts` if they took another. */
  asked_for: number;
  party_size: number;
  guest_name: string;
  /** The guest's name without case or accents, for matching. */
  guest_key: string;
  cancelled: 0 | 1;
}

export function bookingsOn(store: Store, date: string): Booking[] {
  return store
    .prepare<[string], Booking>("SELECT * FROM bookings WHERE date = ? AND NOT cancelled")
    .all(date);
}

interface Filter {
  from: string;
  to: string;
  restaurants: string[];
  guest: string;
  limit: number;
}

export function findBookings(store: Store, filter: Filter): Booking[] {
  return store
    .prepare<[object], Booking>(
      `SELECT * FROM bookings
       WHERE NOT cancelled AND date BETWEEN :from AND :to AND instr(guest_key, :guest)
         AND restaurant IN (SELECT value FROM json_each(:restaurants))
       ORDER BY date, starts, number LIMIT :limit`,
    )
    .all({ ...filter, guest: fold(filter.guest), restaurants: JSON.stringify(filter.restaurants) });
}

/** Stores a booking under the next code, such as `KUMO-101`. */
export function addBooking(
  store: Store,
  prefix: string,
  details: Omit<Booking, "code" | "cancelled">,
): Booking {
  const last = store.prepare<[], number | null>("SELECT max(number) FROM bookings").pluck().get();
  const number = (last ?? 100) + 1;
  const booking: Booking = { ...details, code: `${prefix}-${number}`, cancelled: 0 };
  store
    .prepare(
      `INSERT INTO bookings VALUES (:number, :code, :restaurant, :table_number, :date, :starts,
         :ends, :asked_for, :party_size, :guest_name, :guest_key, :cancelled)`,
    )
    .run({ ...booking, number });
  return booking;
}

/** Finds a booking by its code, however that was typed: `kumo 101` will do. */
export function bookingByCode(store: Store, typed: string): Booking | undefined {
  const code = fold(typed)
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/\d/, "-$&")
    .toUpperCase();
  return store.prepare<[string], Booking>("SELECT * FROM bookings WHERE code = ?").get(code);
}

export function markCancelled(store: Store, code: string): void {
  store.prepare("UPDATE bookings SET cancelled = 1 WHERE code = ?").run(code);
}
