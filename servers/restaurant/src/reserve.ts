// Turns a booking request into a stored booking, or into offers of other times.
import { type BookingRequest, nearestFree, type Slot, slotsOf, whyNot } from "./availability.ts";
import { addBooking, type Booking, bookingsOn } from "./bookings.ts";
import { formatDate } from "./dates.ts";
import { fold } from "./fold.ts";
import type { Store } from "./store.ts";
import { formatTime } from "./times.ts";

/** The request can't be met. The message says why, and lists the offers. */
export class UnavailableError extends Error {
  readonly reason: string;
  /** The nearest free times that day, such as `20:30 on Friday 2027-03-12 at Kumo Sushi`. */
  readonly offers: string[];

  constructor(reason: string, offers: string[]) {
    const next =
      offers.length > 0
        ? `Ask the guest which of these free times to book:\n- ${offers.join("\n- ")}`
        : "No other time will do that day. Try another day or restaurant.";
    super(`Nothing was booked. ${reason} ${next}`);
    this.reason = reason;
    this.offers = offers;
  }
}

/** Books the request, or instead the offer that the guest chose. Call it within `changeStore`. */
export function reserve(
  store: Store,
  request: BookingRequest,
  guestName: string,
  offer?: string,
): { booking: Booking; isRepeat: boolean } {
  const bookings = bookingsOn(store, request.date);
  const wanted = offer === undefined ? request : takeOffer(request, offer);

  // Clients and models repeat a call when they miss its answer. A repeat must not book a second table.
  const earlier = bookings.find(
    (booking) =>
      booking.guest_key === fold(guestName) &&
      booking.party_size === request.partySize &&
      request.restaurants.some(({ name }) => name === booking.restaurant) &&
      (booking.starts === wanted.time || booking.asked_for === request.time),
  );
  if (earlier) return { booking: earlier, isRepeat: true };

  const [slot] = nearestFree(wanted, bookings);
  if (slot?.time !== wanted.time)
    throw new UnavailableError(whyNot(wanted), offersFor(request, bookings));

  const booking = addBooking(store, slot.restaurant.prefix, {
    restaurant: slot.restaurant.name,
    table_number: slot.tableNumber,
    date: request.date,
    starts: slot.time,
    ends: slot.time + slot.restaurant.sitting,
    asked_for: request.time,
    party_size: request.partySize,
    guest_name: guestName.replace(/\s+/g, " "),
    guest_key: fold(guestName),
  });
  return { booking, isRepeat: false };
}

/** Books nothing, and offers the free times again. The time that was asked for may have come free. */
export function offerAgain(store: Store, request: BookingRequest): UnavailableError {
  const bookings = bookingsOn(store, request.date);
  const isFree = nearestFree(request, bookings)[0]?.time === request.time;
  const reason = isFree ? "No time was chosen." : whyNot(request);
  return new UnavailableError(reason, offersFor(request, bookings));
}

function offersFor(request: BookingRequest, bookings: Booking[]): string[] {
  return nearestFree(request, bookings)
    .sort((a, b) => a.time - b.time)
    .map((free) => formatOffer(request, free));
}

/** An offer names its date, because "tomorrow" would be another day if accepted after midnight. */
function formatOffer({ date }: BookingRequest, { restaurant, time }: Slot): string {
  return `${formatTime(time)} on ${formatDate(date)} at ${restaurant.name}`;
}

function takeOffer(request: BookingRequest, offer: string): BookingRequest {
  const slot = slotsOf(request).find((candidate) => formatOffer(request, candidate) === offer);
  if (slot) return { ...request, restaurants: [slot.restaurant], time: slot.time };
  throw new Error("Nothing was booked: the chosen time is not on offer. Ask to book again.");
}
