// The tools as plain functions, each beside the definition that the model sees.
import * as z from "zod";
import { categoryOf, estimateAqi } from "./aqi.ts";
import { locate } from "./locate.ts";
import type { Provider } from "./providers/provider.ts";
import { UNITS } from "./units.ts";

// Models often fill the arguments that they don't need with null.
const where = {
  location: z
    .string()
    .max(200)
    .nullish()
    .describe('A city or town, with its state or country if known: "Tokyo", "Paris, Texas"'),
  latitude: z.number().min(-90).max(90).nullish().describe("-90 to 90, in place of location"),
  longitude: z.number().min(-180).max(180).nullish().describe("-180 to 180, with latitude"),
};

const units = z.enum(UNITS);
const unitsWanted = units
  .default("metric")
  .describe("metric (°C, m/s, mm; the default) or imperial (°F, mph, inches)");

const found = {
  place: z.string().describe("The place that was chosen"),
  alternatives: z.array(z.string()).describe("Other places of that name; each works as a location"),
  source: z.string(),
};

// A value that the service lacks is null, never 0.
const figure = z.number().nullable();
const condition = z.string().nullable();

const annotations = { readOnlyHint: true, openWorldHint: true };

export const weatherTool = {
  title: "Current weather",
  description:
    "Gets the weather right now in one place: condition, temperature, humidity and wind. " +
    "Use it for how things are outside at this moment. Give location, or latitude and longitude.",
  inputSchema: z.object({ ...where, units: unitsWanted }),
  outputSchema: z.object({
    ...found,
    condition,
    temperature: figure,
    feels_like: figure,
    humidity: figure.describe("Percent"),
    wind_speed: figure,
    units,
  }),
  annotations,
};

export type Weather = z.infer<typeof weatherTool.outputSchema>;

export async function getWeather(
  provider: Provider,
  { units = "metric", ...input }: z.input<typeof weatherTool.inputSchema>,
  signal?: AbortSignal,
): Promise<Weather> {
  const { point, place, alternatives } = await locate(provider, input, signal);
  const current = await provider.current(point, units, signal);
  return { place, alternatives, ...current, units, source: provider.weatherSource };
}

const DEFAULT_DAYS = 5;

export const forecastTool = {
  title: "Weather forecast",
  description:
    "Gets a daily forecast for one place: rain or snow, high and low. Use it for what the " +
    "weather will be later today, tomorrow or in the coming days. Give location, or latitude and longitude.",
  inputSchema: z.object({
    ...where,
    units: unitsWanted,
    start: z.enum(["today", "tomorrow"]).default("today").describe("The first day"),
    days: z
      .int()
      .min(1)
      .max(16)
      .default(DEFAULT_DAYS)
      .describe("How many days, 1 to 16 (default 5)"),
  }),
  outputSchema: z.object({
    ...found,
    days: z.array(
      z.object({
        date: z.string().describe("The local date, as YYYY-MM-DD"),
        condition,
        temperature_max: figure,
        temperature_min: figure,
        precipitation: figure,
        precipitation_probability: figure.describe("Percent"),
        partial: z.boolean().describe("The figures cover only part of this day"),
      }),
    ),
    days_requested: z.int().describe("The source may not reach this far"),
    units,
  }),
  annotations,
};

export type Forecast = z.infer<typeof forecastTool.outputSchema>;

export async function getForecast(
  provider: Provider,
  {
    units = "metric",
    start,
    days = DEFAULT_DAYS,
    ...input
  }: z.input<typeof forecastTool.inputSchema>,
  signal?: AbortSignal,
): Promise<Forecast> {
  const { point, place, alternatives } = await locate(provider, input, signal);
  const daily = await provider.forecast(
    point,
    { units, days, fromTomorrow: start === "tomorrow" },
    signal,
  );
  return {
    place,
    alternatives,
    days: daily.slice(0, days),
    days_requested: days,
    units,
    source: provider.weatherSource,
  };
}

export const airQualityTool = {
  title: "Air quality",
  description:
    "Gets the US air quality index (AQI) and fine particles (PM2.5) right now in one place. Use it " +
    "for questions on pollution, smog or smoke. Give location, or latitude and longitude.",
  inputSchema: z.object(where),
  outputSchema: z.object({
    ...found,
    name: z.string().describe("The place without its region or country"),
    aqi: figure.describe("The US index"),
    category: z.string().nullable(),
    pm2_5: figure.describe("Micrograms per cubic metre"),
    estimated: z.boolean().describe("The index was worked out from one PM2.5 reading"),
  }),
  annotations,
};

export type AirQuality = z.infer<typeof airQualityTool.outputSchema>;

export async function getAirQuality(
  provider: Provider,
  input: z.input<typeof airQualityTool.inputSchema>,
  signal?: AbortSignal,
): Promise<AirQuality> {
  const { point, place, name, alternatives } = await locate(provider, input, signal);
  const air = await provider.air(point, signal);
  const aqi = air.aqi ?? (air.pm2_5 === null ? null : estimateAqi(air.pm2_5));
  return {
    place,
    name,
    alternatives,
    aqi,
    category: aqi === null ? null : categoryOf(aqi),
    pm2_5: air.pm2_5,
    estimated: aqi !== air.aqi,
    source: provider.airSource,
  };
}
