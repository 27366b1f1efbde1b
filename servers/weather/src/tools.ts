// The tools as plain functions, each beside the definition that the model sees. Each finds the place
// that was meant, asks a provider about it, and gives the answer in the units that were asked for.
import distanceInMetres from "haversine-distance";
import * as z from "zod";
import type { Reading } from "./addresses.ts";
import { categoryOf, estimateAqi } from "./aqi.ts";
import type { Place, Point, Provider, Units } from "./providers/provider.ts";

const MAX_LOCATION = 200;
const MAX_LISTED = 10;
const SAME_TOWN_METRES = 50_000;

// Models often fill the arguments that they don't need with null.
const where = {
  location: z
    .string()
    .max(MAX_LOCATION)
    .nullish()
    .describe('A city or town, with its state or country if known: "Tokyo", "Paris, Texas"'),
  latitude: z.number().min(-90).max(90).nullish().describe("-90 to 90, in place of location"),
  longitude: z.number().min(-180).max(180).nullish().describe("-180 to 180, with latitude"),
};

const units = z.enum(["metric", "imperial"]);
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
  const { point, place, alternatives, caveat } = await locate(provider, input, signal);
  const { units: from = units, ...now } = await provider.current(point, units, signal);
  return {
    place,
    alternatives,
    ...now,
    temperature: convert(now.temperature, "degrees", from, units),
    feels_like: convert(now.feels_like, "degrees", from, units),
    wind_speed: convert(now.wind_speed, "speed", from, units),
    units,
    source: provider.weatherSource + caveat,
  };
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
  input: z.input<typeof forecastTool.inputSchema>,
  signal?: AbortSignal,
): Promise<Forecast> {
  const { units = "metric", start, days = DEFAULT_DAYS } = input;
  const { point, place, alternatives, caveat } = await locate(provider, input, signal);
  const fromTomorrow = start === "tomorrow";
  const daily = await provider.forecast(point, { units, days, fromTomorrow }, signal);
  return {
    place,
    alternatives,
    days: daily.slice(0, days).map(({ units: from = units, ...day }) => ({
      ...day,
      temperature_max: convert(day.temperature_max, "degrees", from, units),
      temperature_min: convert(day.temperature_min, "degrees", from, units),
      precipitation: convert(day.precipitation, "depth", from, units),
    })),
    days_requested: days,
    units,
    source: provider.weatherSource + caveat,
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
  const { point, place, name, alternatives, caveat } = await locate(provider, input, signal);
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
    source: provider.airSource + caveat,
  };
}

// From °C, m/s and mm to °F, mph and inches.
const IMPERIAL = {
  degrees: { factor: 1.8, zero: 32, step: 10 },
  speed: { factor: 1 / 0.44704, zero: 0, step: 10 },
  depth: { factor: 1 / 25.4, zero: 0, step: 100 },
};

function convert(
  value: number | null,
  kind: keyof typeof IMPERIAL,
  from: Units,
  to: Units,
): number | null {
  // To arithmetic, null is 0.
  if (value === null) return null;
  const { factor, zero, step } = IMPERIAL[kind];
  const metric = from === "metric" ? value : (value - zero) / factor;
  // Adding 0 turns -0 into 0.
  if (to === "metric") return Math.round(metric * 10) / 10 + 0;
  return Math.round((metric * factor + zero) * step) / step + 0;
}

interface Located {
  point: Point;
  name: string;
  place: string;
  alternatives: string[];
  /** What follows the source's credit, if its search may have missed the place that was meant. */
  caveat: string;
}

/** Turns a tool's arguments into one point on the map. */
async function locate(
  provider: Provider,
  { location: written, latitude, longitude }: z.input<typeof airQualityTool.inputSchema>,
  signal?: AbortSignal,
): Promise<Located> {
  // NFKC also makes an ordinary comma of the wide one that Chinese and Japanese keyboards type.
  const location = (where.location.parse(written) ?? "")
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .trim();
  // Beside a location, 0 and 0 are a model's way of leaving the numbers out.
  const hasNumbers = typeof latitude === "number" && typeof longitude === "number";
  const given =
    hasNumbers && (latitude || longitude || !location) ? { latitude, longitude } : undefined;

  const point = location ? pointIn(location) : given;
  if (!point && !location) {
    throw new Error('Give a location, such as "Paris, Texas", or both latitude and longitude.');
  }
  const places = point
    ? [{ ...point, name: nameOf(point) }]
    : await search(provider, location, signal);
  const best = places.find((place) => !given || distanceInMetres(place, given) <= SAME_TOWN_METRES);
  if (!best) {
    throw new Error(
      `"${location}" is not near ${given && nameOf(given)}. Give the location or the coordinates, not both.`,
    );
  }
  // A search also brings up airports and near spellings, which nobody meant.
  const namesakes = given ? [best] : places.filter(({ name }) => isSame(name, best.name));
  const [place = best.name, ...alternatives] = labels(namesakes).slice(0, MAX_LISTED + 1);
  const caveat = best.doubt && !given ? `\n${best.doubt}` : "";
  return { point: point ?? given ?? best, name: best.name, place, alternatives, caveat };
}

/** Coordinates that were put in `location`: "48.85, 2.35". */
function pointIn(location: string): Point | undefined {
  const match = /^\(?([+-]?\d+(?:\.\d+)?)(?: ?, ?| )([+-]?\d+(?:\.\d+)?)\)?$/.exec(location);
  // Two whole numbers with only a space between them are a postal code: "114 55".
  if (!match || !/[.,]/.test(location)) return undefined;
  const point = { latitude: Number(match[1]), longitude: Number(match[2]) };
  if (Math.abs(point.latitude) <= 90 && Math.abs(point.longitude) <= 180) return point;
  throw new Error(
    `"${location}" is off the map. Latitude comes first, from -90 to 90; longitude is from -180 to 180.`,
  );
}

/**
 * The places that fit a location, best first. The services rank by size and don't reliably understand
 * "Paris, Texas", so whatever they return is checked here against the areas that were named.
 */
async function search(
  provider: Provider,
  location: string,
  signal?: AbortSignal,
): Promise<Place[]> {
  const rejected: Place[] = [];
  for await (const { liesIn, narrow, ...query } of readingsOf(location)) {
    const isNamed = (name: string): boolean =>
      isSame(name, query.name) || isSame(name, query.whole);
    let doubtful: Place[] | undefined;
    for await (const answer of provider.search({ ...query, isNamed }, signal)) {
      const places = answer.map((place) => ({ ...place, country: countryOf(place) }));
      const inArea = places.filter((place) => isSame(place.name, query.whole) || liesIn(place));
      const fitting = narrow?.(inArea) ?? inArea;
      if (fitting[0]?.doubt) doubtful ??= fitting;
      else if (fitting[0]) return fitting;
      rejected.push(...places);
    }
    if (doubtful) return doubtful;
  }
  const near = labels(rejected).slice(0, MAX_LISTED);
  const closest = near.length > 0 ? ` The closest matches are: ${near.join("; ")}.` : "";
  throw new Error(`Unknown place: "${location}".${closest} ${provider.placeAdvice}`);
}

async function* readingsOf(location: string): AsyncGenerator<Reading> {
  const [name, ...areas] = location
    .split(/[,(]/)
    .map((part) => part.replace(/[)"“”]/g, "").trim())
    .filter((part) => /[\p{L}\p{N}]/u.test(part));
  if (!name) return;
  if (areas.length === 0) yield { name, whole: name, liesIn: () => true };
  // The tables of countries and states are large, and a bare name rarely needs them.
  yield* (await import("./addresses.ts")).readingsOf(name, areas);
}

/** Each of these names works as a location. The county is named only where it tells two towns apart. */
function labels(places: Place[]): string[] {
  const label = ({ name, region, country }: Place, county?: string): string =>
    [name, county, region, country].filter(Boolean).join(", ");
  const hasTwin = (place: Place): boolean =>
    places.some((other) => other.county !== place.county && label(other) === label(place));
  return [...new Set(places.map((place) => label(place, hasTwin(place) ? place.county : "")))];
}

function nameOf({ latitude, longitude }: Point): string {
  return `latitude ${latitude}, longitude ${longitude}`;
}

function countryOf({ country, countryCode: code = "" }: Place): string | undefined {
  if (country || !/^[A-Z]{2}$/.test(code)) return country;
  return new Intl.DisplayNames("en", { type: "region" }).of(code);
}

/** Case, accents and punctuation don't count, so "São Paulo" is "sao paulo". */
function isSame(a: string, b: string): boolean {
  return a.localeCompare(b, "en", { sensitivity: "base", ignorePunctuation: true }) === 0;
}
