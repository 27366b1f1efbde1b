// What the tools need from a source of weather. A value that the source lacks is null.
import type { Limits } from "@larkspur/server-kit/upstream";

export type Units = "metric" | "imperial";
export type Point = { latitude: number; longitude: number };

/** How to reach a real service. `origin` sends all its requests to another address. */
export type Connection = { origin?: string; limits?: Partial<Limits> };

export interface Place extends Point {
  name: string;
  county?: string;
  region?: string;
  country?: string;
  countryCode?: string;
  /** Some or all of the place's postal codes, where the service lists them. */
  postalCodes?: string[];
  /** Why the search may have missed the place that was meant. */
  doubt?: string;
}

export interface PlaceQuery {
  /** The town alone, such as "Portland". */
  name: string;
  /** The town with its areas, such as "Portland, ME". */
  whole: string;
  /** The country and the US state that the areas may mean. "ME" is both Montenegro and Maine. */
  countryCode?: string;
  usStateCode?: string;
  /** Whether a name is the one asked for, however it is spelt. */
  isNamed: (name: string) => boolean;
}

/** Figures are in the units that were asked for, unless `units` names others. The tools convert them. */
type Conditions<Figure extends string> = Record<Figure, number | null> & {
  condition: string | null;
  units?: Units;
};

type Current = Conditions<"temperature" | "feels_like" | "humidity" | "wind_speed">;

export type Day = { date: string; partial: boolean } & Conditions<
  "temperature_max" | "temperature_min" | "precipitation" | "precipitation_probability"
>;

export interface Provider {
  /** The lines that credit the source, one of which goes with every result. */
  weatherSource: string;
  airSource: string;
  /** What to try when a place is unknown. */
  placeAdvice: string;
  /** Tries one query after another, and yields the places of each until the caller stops. */
  search(query: PlaceQuery, signal?: AbortSignal): AsyncIterable<Place[]>;
  current(point: Point, units: Units, signal?: AbortSignal): Promise<Current>;
  forecast(
    point: Point,
    want: { units: Units; days: number; fromTomorrow?: boolean },
    signal?: AbortSignal,
  ): Promise<Day[]>;
  /** `aqi` is the US index, where the source has it. */
  air(point: Point, signal?: AbortSignal): Promise<Record<"aqi" | "pm2_5", number | null>>;
}
