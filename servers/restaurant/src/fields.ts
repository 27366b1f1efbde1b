// The fields that several tools have in their schemas. The plain functions check with them too.
import * as z from "zod";
import { LARGEST_PARTY } from "./restaurants.ts";

export const shortText = z.string().trim().max(100, "A value may have at most 100 characters.");

export const date = shortText.describe("YYYY-MM-DD, today, tomorrow, or a weekday such as Friday");
export const time = shortText.describe("When to sit down, such as 19:30 or 7pm");

export const partySize = z
  .int(`A party is a whole number of people, from 1 to ${LARGEST_PARTY}.`)
  .min(1)
  .max(LARGEST_PARTY)
  .describe("How many people");

export const guestName = shortText
  .refine(
    (name) => /[\p{L}\p{N}]/u.test(name) && !/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(name),
    "Give the guest's name, as one line of plain text.",
  )
  .describe("The name to book under. Ask the user if you don't know it.");

export const booking = z.object({
  confirmation_code: z.string().describe("Such as KUMO-101"),
  restaurant: z.string(),
  date: z.string().describe("YYYY-MM-DD"),
  time: z.string().describe("HH:MM, on the 24-hour clock"),
  until: z.string().describe("When the table is needed again"),
  party_size: z.int(),
  guest_name: z.string(),
  table: z.int().describe("The table's number"),
});

export const newBooking = booking.extend({
  already_booked: z.boolean().describe("Whether an earlier call had made this very booking"),
});
