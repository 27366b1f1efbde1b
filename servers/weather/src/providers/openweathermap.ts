import {
  fetchJson,
  type Query,
  type Service,
  UpstreamError,
  withQuery,
} from "@larkspur/server-kit/upstream";
import * as z from "zod";
import type { Connection, Day, Point, Provider, Units } from "./provider.ts";

// The service may leave out any measurement, or send null. `fall` is absent with no rain or snow.
const reading = z.number().nullable().default(null);
const text = z.string().nullish();
const fall = z.object({ "3h": reading }).nullish();

const placesReply = z.array(
  z.object({ name: z.string(), lat: z.number(), lon: z.number(), state: text, country: text }),
);

const currentReply = z.object({
  weather: z.array(z.object({ description: z.string() })).default([]),
  main: z.object({ temp: reading, feels_like: reading, humidity: reading }),
  wind: z.object({ speed: reading }).nullish(),
});

const step = z.object({
  dt: z.number().min(0).max(1e11),
  main: z.object({ temp: reading, temp_min: reading, temp_max: reading }),
  weather: z.array(z.object({ id: z.number(), description: z.string() })).default([]),
  pop: reading,
  rain: fall,
  snow: fall,
});

type Step = z.infer<typeof step>;

const forecastReply = z.object({
  list: z.array(step).min(1),
  city: z.object({ timezone: z.number().min(-86_400).max(86_400) }),
});

// The reply's `main.aqi` runs from 1 to 5 and is not the US index, so only PM2.5 is read.
const airReply = z.object({
  list: z.array(z.object({ components: z.object({ pm2_5: reading }) })),
});

const ORIGIN = "https://api.openweathermap.org";
const SOURCE = "Weather data provided by OpenWeather.";

export const NO_KEY =
  "OpenWeatherMap needs an API key, and the server has none. Set OPENWEATHERMAP_API_KEY, or start it with --provider open-meteo, which needs no key.";

export function openWeatherMap({
  key,
  origin = ORIGIN,
  limits,
}: Connection & { key?: string }): Provider {
  const service: Service = {
    name: "OpenWeatherMap",
    limits,
    secrets: key ? [key] : [],
    reasonIn: (body) => z.object({ message: z.string() }).safeParse(body).data?.message,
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
    const url = withQuery(origin + path, { ...query, appid: key });
    return fetchJson(service, url, schema, signal).catch((error) => {
      // Any other 404 comes from a wrong address, and must not pass for a misspelt town.
      const missing = error instanceof UpstreamError && error.status === 404;
      if (missing && error.reason?.endsWith("not found")) return undefined;
      throw error;
    });
  }

  return {
    weatherSource: SOURCE,
    airSource: SOURCE,
    placeAdvice:
      'Check the spelling, write it as "town, state or country", or give latitude and longitude.',

    async *search({ name, whole, countryCode, usStateCode }, signal) {
      // The service returns at most five places, so queries with state and country codes go first.
      const coded = [
        usStateCode && `${name},${usStateCode},US`,
        countryCode && `${name},${countryCode}`,
      ];
      for (const q of new Set([...coded, whole, name])) {
        if (!q) continue;
        const places = await get("/geo/1.0/direct", { q, limit: 5 }, placesReply, signal);
        yield (places ?? []).map((place) => ({
          name: place.name,
          latitude: place.lat,
          longitude: place.lon,
          region: place.state || undefined,
          countryCode: place.country || undefined,
        }));
      }
    },

    async current(point, units, signal) {
      const reply = await get("/data/2.5/weather", { ...at(point), units }, currentReply, signal);
      const { weather, main, wind } = reply ?? unknown(point);
      return {
        condition: weather[0]?.description ?? null,
        temperature: degrees(main.temp),
        feels_like: degrees(main.feels_like),
        humidity: main.humidity,
        wind_speed: wind?.speed ?? null,
        units: isKelvin(main.temp ?? main.feels_like) ? "metric" : units,
      };
    },

    async forecast(point, { units, fromTomorrow }, signal) {
      const reply = await get("/data/2.5/forecast", { ...at(point), units }, forecastReply, signal);
      const { list, city } = reply ?? unknown(point);
      const sent = list.some(({ main }) => isKelvin(main.temp)) ? "metric" : units;
      // The forecast is in steps of three hours, in UTC. Late at night, the first step is tomorrow's.
      const dateAt = (seconds: number): string =>
        new Date((seconds + city.timezone) * 1000).toISOString().slice(0, 10);
      const byDate = Map.groupBy(list, ({ dt }) => dateAt(dt));
      const days = Array.from(byDate, ([date, steps]) => dayOf(date, steps, sent));
      return fromTomorrow ? days.filter(({ date }) => date > dateAt(Date.now() / 1000)) : days;
    },

    async air(point, signal) {
      const reply = await get("/data/2.5/air_pollution", at(point), airReply, signal);
      return { aqi: null, pm2_5: (reply ?? unknown(point)).list[0]?.components.pm2_5 ?? null };
    },
  };
}

const at = ({ latitude, longitude }: Point): Query => ({ lat: latitude, lon: longitude });

function unknown({ latitude, longitude }: Point): never {
  throw new Error(
    `Unknown place: latitude ${latitude}, longitude ${longitude}. Try a town nearby.`,
  );
}

// A reply does not name its units, and is in Kelvin and m/s whenever `units` fails to reach the
// service. The two can't be confused: no air on Earth is as hot as 150°F or as cold as 150 K.
const isKelvin = (value: number | null): boolean => value !== null && value > 150;
const degrees = (value: number | null): number | null =>
  value && isKelvin(value) ? value - 273.15 : value;

const STEPS_PER_DAY = 8;

function dayOf(date: string, steps: Step[], units: Units): Day {
  const ascending = (pick: (step: Step) => number | null): number[] =>
    steps.flatMap((step) => pick(step) ?? []).toSorted((a, b) => a - b);
  const highs = ascending(({ main }) => degrees(main.temp_max ?? main.temp));
  const fallen = ascending(({ rain, snow }) => (rain?.["3h"] ?? 0) + (snow?.["3h"] ?? 0));
  // A day's condition is its worst weather, as it is at Open-Meteo.
  const conditions = steps
    .flatMap(({ weather }) => weather)
    .toSorted((a, b) => severity(a.id) - severity(b.id));
  return {
    date,
    condition: conditions.at(-1)?.description ?? null,
    temperature_max: highs.at(-1) ?? null,
    temperature_min: ascending(({ main }) => degrees(main.temp_min ?? main.temp))[0] ?? null,
    // The service sends millimetres, whichever units were asked for.
    precipitation: fallen.reduce((sum, mm) => sum + mm, 0) / (units === "metric" ? 1 : 25.4),
    precipitation_probability: ascending(({ pop }) => pop && Math.round(pop * 100)).at(-1) ?? null,
    partial: highs.length < STEPS_PER_DAY,
    units,
  };
}

/**
 * Ranks a weather id. Its first digit is its group: from mildest, clouds, haze, drizzle, rain, snow
 * and thunder.
 * Its last digit rises with intensity: 502 is heavy rain, and 520 light showers.
 */
function severity(id: number): number {
  return [8, 7, 3, 5, 6, 2].indexOf(Math.floor(id / 100)) * 10 + (id % 10);
}
