import { fetchJson, type Service, UpstreamError } from "@larkspur/server-kit/upstream";
import * as z from "zod";
import { countryName } from "../names.ts";
import { type Point, pointName } from "../point.ts";
import { speed, type TemperatureUnit, temperature, type Units } from "../units.ts";
import {
  type Connection,
  endpoint,
  optionalName,
  PLACE_ADVICE,
  type Query,
  reading,
} from "./endpoint.ts";
import { daysOf, step } from "./openweathermap-days.ts";
import type { Provider } from "./provider.ts";

const placesReply = z.array(
  z.object({
    name: z.string(),
    lat: z.number(),
    lon: z.number(),
    state: optionalName,
    country: optionalName,
  }),
);

const currentReply = z.object({
  weather: z.array(z.object({ description: z.string() })).default([]),
  main: z.object({ temp: reading, feels_like: reading, humidity: reading }),
  wind: z.object({ speed: reading }).nullish(),
});

const forecastReply = z.object({
  list: z.array(step).min(1),
  city: z.object({ timezone: z.number().min(-86_400).max(86_400) }),
});

// Its `main.aqi` runs from 1 to 5 and is not the US index, so only PM2.5 is read.
const airReply = z.object({
  list: z.array(z.object({ components: z.object({ pm2_5: reading }) })),
});

const errorReply = z.object({ message: z.string() });

const SOURCE = "Weather data provided by OpenWeather.";

export const NO_KEY =
  "OpenWeatherMap needs an API key, and the server has none. Set OPENWEATHERMAP_API_KEY, or start it with --provider open-meteo, which needs no key.";

export function openWeatherMap({ key, origin, limits }: Connection & { key?: string }): Provider {
  const service: Service = {
    name: "OpenWeatherMap",
    limits,
    secrets: key ? [key] : [],
    reasonIn: (body) => errorReply.safeParse(body).data?.message,
    advice: {
      unauthorized:
        "The API key was rejected: check OPENWEATHERMAP_API_KEY. A new key can take two hours to work.",
      "rate-limited": "Wait before trying again: its free plan allows 60 calls a minute.",
      unreachable:
        "Check the network and OPENWEATHERMAP_URL, or work offline with --provider sample.",
    },
  };

  /** A reply, or nothing if the service says that it knows no such place. */
  async function get<Reply>(
    path: string,
    query: Query,
    schema: z.ZodType<Reply>,
    signal?: AbortSignal,
  ): Promise<Reply | undefined> {
    if (!key) throw new Error(NO_KEY);
    const url = endpoint(origin ?? "https://api.openweathermap.org", path, {
      ...query,
      appid: key,
    });
    try {
      return await fetchJson(service, url, schema, signal);
    } catch (error) {
      // Any other 404 comes from a wrong address, and must not pass for a misspelt town.
      const missing = error instanceof UpstreamError && error.status === 404;
      if (missing && error.reason?.endsWith("not found")) return undefined;
      throw error;
    }
  }

  async function getAt<Reply>(
    point: Point,
    { path, ...query }: Query & { path: string },
    schema: z.ZodType<Reply>,
    signal?: AbortSignal,
  ): Promise<Reply> {
    const at = { lat: point.latitude, lon: point.longitude };
    const reply = await get(path, { ...at, ...query }, schema, signal);
    if (reply) return reply;
    throw new Error(`Unknown place: ${pointName(point)}. Try a town nearby.`);
  }

  return {
    weatherSource: SOURCE,
    airSource: SOURCE,
    placeAdvice: PLACE_ADVICE,

    async *search({ name, whole, countryCode, usStateCode }, signal) {
      // It returns five places at most, so the narrowest query goes first, in the codes it knows.
      const queries = new Set([
        usStateCode && `${name},${usStateCode},US`,
        countryCode && `${name},${countryCode}`,
        whole,
        name,
      ]);
      for (const q of queries) {
        if (!q) continue;
        const places = await get("/geo/1.0/direct", { q, limit: 5 }, placesReply, signal);
        yield (places ?? []).map((place) => ({
          name: place.name,
          latitude: place.lat,
          longitude: place.lon,
          region: place.state,
          country: countryName(place.country),
          countryCode: place.country,
        }));
      }
    },

    async current(point, units, signal) {
      const query = { path: "/data/2.5/weather", units };
      const { weather, main, wind } = await getAt(point, query, currentReply, signal);
      const scale = scaleOf([main.temp ?? main.feels_like], units);
      return {
        condition: weather[0]?.description ?? null,
        temperature: temperature(main.temp, scale, units),
        feels_like: temperature(main.feels_like, scale, units),
        humidity: main.humidity,
        wind_speed: speed(wind?.speed, scale === "F" ? "mph" : "m/s", units),
      };
    },

    async forecast(point, { units, fromTomorrow }, signal) {
      const query = { path: "/data/2.5/forecast", units };
      const { list, city } = await getAt(point, query, forecastReply, signal);
      const temperatures = list.map(({ main }) => main.temp);
      const days = daysOf(list, city.timezone, scaleOf(temperatures, units), units);
      // Late in the evening, the first step is already tomorrow's.
      const today = new Date(Date.now() + city.timezone * 1000).toISOString().slice(0, 10);
      return fromTomorrow ? days.filter(({ date }) => date > today) : days;
    },

    async air(point, signal) {
      const { list } = await getAt(point, { path: "/data/2.5/air_pollution" }, airReply, signal);
      return { aqi: null, pm2_5: list[0]?.components.pm2_5 ?? null };
    },
  };
}

/**
 * A reply does not name its units, and is in Kelvin and m/s whenever `units` fails to reach the
 * service. The two can't be confused: no air on Earth is as hot as 150°F or as cold as 150 K.
 */
function scaleOf(temperatures: (number | null)[], asked: Units): TemperatureUnit {
  if (temperatures.some((degrees) => degrees !== null && degrees > 150)) return "K";
  return asked === "metric" ? "C" : "F";
}
