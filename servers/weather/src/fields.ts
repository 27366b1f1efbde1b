// The fields that several tools have in their schemas.
import * as z from "zod";
import { locationText } from "./tools.ts";

// These accept null, because models often send it for the arguments that they don't need.
export const placeInput = {
  location: locationText.describe(
    'A city or town, with its state or country if known: "Tokyo", "Paris, Texas"',
  ),
  latitude: z.number().min(-90).max(90).nullish().describe("-90 to 90, in place of location"),
  longitude: z.number().min(-180).max(180).nullish().describe("-180 to 180, with latitude"),
};

export const placeOutput = {
  place: z.string().describe("The place that was chosen"),
  alternatives: z.array(z.string()).describe("Other places of that name; each works as a location"),
  source: z.string(),
};

export const units = z.enum(["metric", "imperial"]);
export const unitsInput = units
  .default("metric")
  .describe("metric (°C, m/s, mm; the default) or imperial (°F, mph, inches)");

// A value that the weather service lacks is null, never 0.
export const figure = z.number().nullable();
export const condition = z.string().nullable();
