// The tools as plain functions. Each finds the place that was meant, asks a provider about it, and
// gives the answer in the units that were asked for.
import distanceInMetres from "haversine-distance";
import * as z from "zod";
import type { Reading } from "./addresses.ts";
import { categoryOf, estimateAqi } from "./aqi.ts";
import type { Day, Place, Point, Provider, Units } from "./providers/provider.ts";

const MAX_LOCATION = 200;
const MAX_LISTED = 10;
const SAME_TOWN_METRES = 50_000;

export const DEFAULT_DAYS = 5;

/** The check on a location. It is made here too, because a program may call these with no server. */
export const locationText = z.string().max(MAX_LOCATION).nullish();

/** A place by its name, or by its coordinates. */
export interface PlaceInput {
  location?: string | null;
  latitude?: number | null;
  longitude?: number | null;
}

interface PlaceOutput {
  place: string;
  /** Other places of the same name. */
  alternatives: string[];
  source: string;
}

export interface Weather extends PlaceOutput {
  condition: string | null;
  temperature: number | null;
  feels_like: number | null;
  humidity: number | null;
  wind_speed: number | null;
  units: Units;
}

export async function getWeather(
  provider: Provider,
  { units = "metric", ...input }: PlaceInput & { units?: Units },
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

export interface Forecast extends PlaceOutput {
  days: Omit<Day, "units">[];
  days_requested: number;
  units: Units;
}

export async function getForecast(
  provider: Provider,
  input: PlaceInput & { units?: Units; start?: "today" | "tomorrow"; days?: number },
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

export interface AirQuality extends PlaceOutput {
  name: string;
  aqi: number | null;
  category: string | null;
  pm2_5: number | null;
  estimated: boolean;
}

export async function getAirQuality(
  provider: Provider,
  input: PlaceInput,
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
  // Arithmetic would turn a missing value into 0.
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
  /** A warning to add after the source's name, if the search may have found the wrong place. */
  caveat: string;
}

/** Turns a tool's arguments into one point on the map. */
async function locate(
  provider: Provider,
  { location: written, latitude, longitude }: PlaceInput,
  signal?: AbortSignal,
): Promise<Located> {
  // NFKC also makes an ordinary comma of the wide one that Chinese and Japanese keyboards type.
  const location = (locationText.parse(written) ?? "")
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .trim();
  // A model that gives a location often sends 0 and 0 for the coordinates that it does not know.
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
  // A search also returns airports and similar spellings. Only the same name is an alternative.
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

/** Full names for places, each usable as a location. A county is added only to tell two towns apart. */
function labels(places: Place[]): string[] {
  const label = ({ name, region, country }: Place, county?: string): string =>
    [name, county, region, country].filter(Boolean).join(", ");
  const needsCounty = (place: Place): boolean =>
    places.some((other) => other.county !== place.county && label(other) === label(place));
  return [...new Set(places.map((place) => label(place, needsCounty(place) ? place.county : "")))];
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
