// What the tools need from a source of weather. A value that the source lacks is null.
import type { Point } from "../point.ts";
import type { Units } from "../units.ts";

export interface Place extends Point {
  name: string;
  county?: string;
  region?: string;
  country?: string;
  countryCode?: string;
}

interface PlaceQuery {
  /** "Portland" */
  name: string;
  /** "Portland, ME" */
  whole: string;
  /** What the rest may mean. "ME" is both Montenegro and Maine. */
  countryCode?: string;
  usStateCode?: string;
}

export interface Current {
  condition: string | null;
  temperature: number | null;
  feels_like: number | null;
  humidity: number | null;
  wind_speed: number | null;
}

export interface Day {
  date: string;
  condition: string | null;
  temperature_max: number | null;
  temperature_min: number | null;
  precipitation: number | null;
  precipitation_probability: number | null;
  partial: boolean;
}

interface Air {
  /** The US index, where the source has it. */
  aqi: number | null;
  pm2_5: number | null;
}

export interface Provider {
  /** The credit lines that go with every result. */
  weatherSource: string;
  airSource: string;
  /** What to try when a place is unknown. */
  placeAdvice: string;
  /** Yields the answer to one way of asking after another, until the caller has what it wants. */
  search(query: PlaceQuery, signal?: AbortSignal): AsyncIterable<Place[]>;
  current(point: Point, units: Units, signal?: AbortSignal): Promise<Current>;
  forecast(
    point: Point,
    want: { units: Units; days: number; fromTomorrow?: boolean },
    signal?: AbortSignal,
  ): Promise<Day[]>;
  air(point: Point, signal?: AbortSignal): Promise<Air>;
}
