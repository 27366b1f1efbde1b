// Open-Meteo needs no key. It is asked for its default units: °C, km/h and mm.
import { fetchJson, type Query, type Service, withQuery } from "@larkspur/server-kit/upstream";
import * as z from "zod";
import { inEnglish } from "./local-names.ts";
import type { Connection, Point, Provider } from "./provider.ts";

const ORIGINS = {
  search: "https://geocoding-api.open-meteo.com",
  forecast: "https://api.open-meteo.com",
  "air-quality": "https://air-quality-api.open-meteo.com",
};

// The service may leave out any measurement, or send null for it.
const reading = z.number().nullable().default(null);
const series = z.array(reading).default([]);
const text = z.string().nullish();

const place = z.object({
  name: z.string(),
  latitude: z.number(),
  longitude: z.number(),
  population: reading,
  admin1: text,
  admin2: text,
  country: text,
  country_code: text,
  postcodes: z.array(z.string()).nullish(),
});

// When no place matches, the reply has no `results`.
const placesReply = z.object({
  results: z.array(place).default([]),
  error: z.literal(false).optional(),
});

// The keys of the next three schemas are also the variables that a request asks for.
const current = z.object({
  temperature_2m: reading,
  apparent_temperature: reading,
  relative_humidity_2m: reading,
  weather_code: reading,
  wind_speed_10m: reading,
});

const daily = z.object({
  weather_code: series,
  temperature_2m_max: series,
  temperature_2m_min: series,
  precipitation_sum: series,
  precipitation_probability_max: series,
});

const air = z.object({ us_aqi: reading, pm2_5: reading });

const variables = (schema: z.ZodObject): string => Object.keys(schema.shape).join(",");
const at = ({ latitude, longitude }: Point): Query => ({ latitude, longitude });

// The service searches only a place's main name and its name in one language. So a city's local name
// may find only a small town of the same name.
const IN_ENGLISH = "Places are looked up by their English names, such as Munich for München.";
const DOUBT = `This may not be the place that was meant. ${IN_ENGLISH} If another was, ask again with its English name and its country.`;
const CITY_POPULATION = 50_000;

export function openMeteo({ origin, limits }: Connection): Provider {
  const service: Service = {
    name: "Open-Meteo",
    limits,
    reasonIn: (body) => z.object({ reason: z.string() }).safeParse(body).data?.reason,
    advice: {
      unauthorized: "Its free service needs no key: check OPEN_METEO_URL and any proxy.",
      "rate-limited": "Wait before trying again: it allows 600 calls a minute and 10,000 a day.",
      unreachable: "Check the network and OPEN_METEO_URL, or work offline with --provider sample.",
    },
  };
  const get = <Reply>(
    path: keyof typeof ORIGINS,
    query: Query,
    reply: z.ZodType<Reply>,
    signal?: AbortSignal,
  ): Promise<Reply> =>
    fetchJson(service, withQuery(`${origin ?? ORIGINS[path]}/v1/${path}`, query), reply, signal);

  return {
    weatherSource: "Weather data by Open-Meteo.com. Places from GeoNames.",
    airSource: "Weather data by Open-Meteo.com. Air quality from CAMS. Places from GeoNames.",
    placeAdvice: `Check the spelling, write it as "town, state or country", or give latitude and longitude. ${IN_ENGLISH}`,

    async *search({ name, whole, countryCode, isNamed }, signal) {
      const known = inEnglish(isNamed);
      const english = (whole === name || known?.countryCode === countryCode) && known;

      // The whole location is tried first, though only recent versions of the service understand a
      // comma. A small town may not be among the first hundred of its name, so later queries are
      // narrowed to its country. The last one is in that country's language.
      const queries: Query[] = [{ name: whole, count: 20 }];
      if (whole !== name) queries.push({ name, count: 100 });
      if (countryCode) {
        const { language } = new Intl.Locale("und", { region: countryCode }).maximize();
        queries.push({ name, count: 100, countryCode });
        if (language !== "en" && !english)
          queries.push({ name, count: 100, countryCode, language });
      }
      const ask = async (query: Query): Promise<z.infer<typeof place>[]> =>
        (await get("search", { language: "en", ...query }, placesReply, signal)).results;

      const city = english ? await ask({ ...english, count: 1 }) : [];
      // A match by postal code is certain, since it does not depend on the language.
      const isSure = (found: z.infer<typeof place>): boolean =>
        city.includes(found) ||
        /\d/.test(name) ||
        (isNamed(found.name) && (whole !== name || (found.population ?? 0) >= CITY_POPULATION));

      for (const query of queries) {
        yield [...city, ...(await ask(query))].map((found) => ({
          name: found.name,
          latitude: found.latitude,
          longitude: found.longitude,
          county: found.admin2 || undefined,
          region: found.admin1 || undefined,
          country: (!query.language && found.country) || undefined,
          countryCode: found.country_code || undefined,
          postalCodes: found.postcodes ?? undefined,
          doubt: isSure(found) ? undefined : DOUBT,
        }));
      }
    },

    async current(point, _units, signal) {
      const query = { ...at(point), timezone: "auto", current: variables(current) };
      const { current: now } = await get("forecast", query, z.object({ current }), signal);
      return {
        condition: conditionOf(now.weather_code),
        temperature: now.temperature_2m,
        feels_like: now.apparent_temperature,
        humidity: now.relative_humidity_2m,
        wind_speed: now.wind_speed_10m && now.wind_speed_10m / 3.6,
        units: "metric",
      };
    },

    async forecast(point, { days, fromTomorrow }, signal) {
      const skipped = fromTomorrow ? 1 : 0;
      const forecast_days = Math.min(skipped + days, 16);
      // With `timezone=auto`, each day runs from one local midnight to the next.
      const query = { ...at(point), timezone: "auto", daily: variables(daily), forecast_days };
      const reply = z.object({ daily: daily.extend({ time: z.array(z.iso.date()).min(1) }) });
      const { daily: all } = await get("forecast", query, reply, signal);
      return all.time
        .map((date, i) => ({
          date,
          condition: conditionOf(all.weather_code[i]),
          temperature_max: all.temperature_2m_max[i] ?? null,
          temperature_min: all.temperature_2m_min[i] ?? null,
          precipitation: all.precipitation_sum[i] ?? null,
          precipitation_probability: all.precipitation_probability_max[i] ?? null,
          partial: false,
          units: "metric" as const,
        }))
        .slice(skipped);
    },

    async air(point, signal) {
      const query = { ...at(point), current: variables(air) };
      const { current: now } = await get("air-quality", query, z.object({ current: air }), signal);
      return { aqi: now.us_aqi, pm2_5: now.pm2_5 };
    },
  };
}

// The WMO weather codes that Open-Meteo uses.
const CONDITIONS: Record<number, string> = {
  0: "clear sky",
  1: "mainly clear",
  2: "partly cloudy",
  3: "overcast",
  45: "fog",
  48: "freezing fog",
  51: "light drizzle",
  53: "moderate drizzle",
  55: "dense drizzle",
  56: "light freezing drizzle",
  57: "dense freezing drizzle",
  61: "light rain",
  63: "moderate rain",
  65: "heavy rain",
  66: "light freezing rain",
  67: "heavy freezing rain",
  71: "light snow",
  73: "moderate snow",
  75: "heavy snow",
  77: "snow grains",
  80: "light rain showers",
  81: "moderate rain showers",
  82: "violent rain showers",
  85: "light snow showers",
  86: "heavy snow showers",
  95: "thunderstorm",
  96: "thunderstorm with light hail",
  99: "thunderstorm with heavy hail",
};

function conditionOf(code: number | null | undefined): string | null {
  return typeof code === "number" ? (CONDITIONS[code] ?? `WMO weather code ${code}`) : null;
}
