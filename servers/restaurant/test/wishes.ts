import { builtServer } from "@larkspur/testing/program";

export const MAIN = builtServer("restaurant");

/** Kumo Sushi has one table for four, so a second such wish finds it taken. */
export const WISH = {
  restaurant: "Kumo Sushi",
  date: "2099-03-13",
  time: "19:00",
  party_size: 4,
  guest_name: "Support",
};

export const offerAt = (time: string): string => `${time} on Friday 2099-03-13 at Kumo Sushi`;
