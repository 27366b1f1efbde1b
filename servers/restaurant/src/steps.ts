// A booking as the three steps of a typical REST API, for the `granular` variant.
import { hash } from "node:crypto";
import * as z from "zod";
import { nearestFree, parseRequest, type Slot, whyNot } from "./availability.ts";
import { bookingsOn } from "./bookings.ts";
import { UnavailableError } from "./reserve.ts";
import { describeHours, RESTAURANTS, type Restaurant, seatingTimes } from "./restaurants.ts";
import { readStore } from "./store.ts";
import { formatTime } from "./times.ts";
import { bookInput, type bookOutput, bookRestaurant, type Desk } from "./tools.ts";

// The ids are hashes: they tell a reader nothing, and are the same in every process.
const restaurantId = ({ name }: Restaurant): string => `rst_${hash("sha256", name).slice(0, 6)}`;
const slotId = ({ restaurant, time }: Slot): string =>
  `slt_${hash("sha256", `${restaurant.name} ${time}`).slice(0, 6)}`;

const id = z.string().trim().max(100);

export const restaurantsOutput = z.object({
  restaurants: z.array(
    z.object({
      restaurant_id: z.string(),
      name: z.string(),
      cuisine: z.string(),
      hours: z.string(),
      largest_party: z.int(),
    }),
  ),
});

export function listRestaurants(): z.infer<typeof restaurantsOutput> {
  const restaurants = RESTAURANTS.map((restaurant) => ({
    restaurant_id: restaurantId(restaurant),
    name: restaurant.name,
    cuisine: restaurant.cuisine,
    hours: describeHours(restaurant),
    largest_party: Math.max(...restaurant.tables),
  }));
  return { restaurants };
}

export const checkInput = z.object({
  restaurant_id: id.describe("From list_restaurants"),
  ...bookInput.pick({ date: true, time: true, party_size: true }).shape,
});

export const checkOutput = z.object({
  date: z.string().describe("YYYY-MM-DD"),
  reason: z.string().optional().describe("Why the time is not free, if it is not"),
  slots: z
    .array(z.object({ slot_id: z.string(), time: z.string() }))
    .describe("The time that was asked for, or else the nearest free ones"),
});

export async function checkAvailability(
  desk: Desk,
  input: z.infer<typeof checkInput>,
): Promise<z.infer<typeof checkOutput>> {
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

export const createInput = z.object({
  slot_id: id.describe("From check_availability. It stands for a restaurant and a time of day."),
  ...bookInput.pick({ date: true, party_size: true, guest_name: true }).shape,
});

export async function createBooking(
  desk: Desk,
  { slot_id, ...details }: z.infer<typeof createInput>,
  signal?: AbortSignal,
): Promise<z.infer<typeof bookOutput>> {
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
