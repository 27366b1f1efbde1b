// A booking as the three steps of a typical REST API, for the `granular` variant.
import { hash } from "node:crypto";
import { nearestFree, parseRequest, type Slot, whyNot } from "./availability.ts";
import { bookingsOn } from "./bookings.ts";
import { UnavailableError } from "./reserve.ts";
import { describeHours, RESTAURANTS, type Restaurant, seatingTimes } from "./restaurants.ts";
import { readStore } from "./store.ts";
import { formatTime } from "./times.ts";
import { type Booked, type BookInput, bookRestaurant, type Desk } from "./tools.ts";

// The ids are hashes, so that a model can't guess them, and every process gives the same ones.
const restaurantId = ({ name }: Restaurant): string => `rst_${hash("sha256", name).slice(0, 6)}`;
const slotId = ({ restaurant, time }: Slot): string =>
  `slt_${hash("sha256", `${restaurant.name} ${time}`).slice(0, 6)}`;

type Listing = {
  restaurant_id: string;
  name: string;
  cuisine: string;
  hours: string;
  largest_party: number;
};

type Availability = {
  date: string;
  /** Why the time that was asked for is not free, if it is not. */
  reason?: string;
  slots: { slot_id: string; time: string }[];
};

export function listRestaurants(): { restaurants: Listing[] } {
  const restaurants = RESTAURANTS.map((restaurant) => ({
    restaurant_id: restaurantId(restaurant),
    name: restaurant.name,
    cuisine: restaurant.cuisine,
    hours: describeHours(restaurant),
    largest_party: Math.max(...restaurant.tables),
  }));
  return { restaurants };
}

export async function checkAvailability(
  desk: Desk,
  input: { restaurant_id: string } & Pick<BookInput, "date" | "time" | "party_size">,
): Promise<Availability> {
  const restaurant = RESTAURANTS.find((known) => restaurantId(known) === input.restaurant_id);
  if (!restaurant) throw new Error("That is not a restaurant_id. Get one from list_restaurants.");

  const request = parseRequest([restaurant], input, desk.now?.());
  const free = nearestFree(
    request,
    await readStore(desk.dir, (store) => bookingsOn(store, request.date)),
  );
  const slots = free
    .sort((a, b) => a.time - b.time)
    .map((slot) => ({ slot_id: slotId(slot), time: formatTime(slot.time) }));
  const exact = slots.find(({ time }) => time === formatTime(request.time));
  const { date } = request;
  return exact ? { date, slots: [exact] } : { date, reason: whyNot(request), slots };
}

export async function createBooking(
  desk: Desk,
  { slot_id, ...details }: { slot_id: string } & Omit<BookInput, "restaurant" | "time">,
  signal?: AbortSignal,
): Promise<Booked> {
  const slot = RESTAURANTS.flatMap((restaurant) =>
    seatingTimes(restaurant).map((time) => ({ restaurant, time })),
  ).find((known) => slotId(known) === slot_id);
  if (!slot) throw new Error("That is not a slot_id. Get one from check_availability.");

  const input = { ...details, restaurant: slot.restaurant.name, time: formatTime(slot.time) };
  return bookRestaurant(desk, input, undefined, signal).catch((error) => {
    if (!(error instanceof UnavailableError)) throw error;
    throw new Error(`Nothing was booked. ${error.reason} Call check_availability again.`);
  });
}
