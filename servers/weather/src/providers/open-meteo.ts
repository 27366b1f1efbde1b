// Open-Meteo needs no key. It is asked for its default units (°C, km/h and mm), converted here.
import { fetchJson, type Service } from "@larkspur/server-kit/upstream";
import * as z from "zod";
import { countryName } from "../names.ts";
import { precipitation, speed, temperature } from "../units.ts";
import {
  type Connection,
  endpoint,
  optionalName,
  PLACE_ADVICE,
  type Query,
  reading,
} from "./endpoint.ts";
import type { Provider } from "./provider.ts";
import { conditionOf } from "./weather-codes.ts";

const placesReply = z
  .object({
    results: z
      .array(
        z.object({
          name: z.string(),
          latitude: z.number(),
          longitude: z.number(),
          admin1: optionalName,
          admin2: optionalName,
          country: optionalName,
          country_code: optionalName,
        }),
      )
      .optional(),
    error: z.literal(false).optional(),
  })
  // No match is a reply with no `results`.
  .transform(({ results = [] }) => results);

// The keys of these three are also the variables that a request asks for.
const current = z.object({
  temperature_2m: reading,
  apparent_temperature: reading,
  relative_humidity_2m: reading,
  weather_code: reading,
  wind_speed_10m: reading,
});

const series = z.array(reading).default([]);
const daily = z.object({
  weather_code: series,
  temperature_2m_max: series,
  temperature_2m_min: series,
  precipitation_sum: series,
  precipitation_probability_max: series,
});

const air = z.object({ us_aqi: reading, pm2_5: reading });

const variables = (schema: z.ZodObject): string => Object.keys(schema.shape).join(",");

const currentReply = z.object({ current });
const dailyReply = z.object({ daily: daily.extend({ time: z.array(z.iso.date()).min(1) }) });
const airReply = z.object({ current: air });
const errorReply = z.object({ reason: z.string() });

const ORIGINS = {
  "/v1/search": "https://geocoding-api.open-meteo.com",
  "/v1/forecast": "https://api.open-meteo.com",
  "/v1/air-quality": "https://air-quality-api.open-meteo.com",
};

export function openMeteo({ origin, limits }: Connection): Provider {
  const service: Service = {
    name: "Open-Meteo",
    limits,
    reasonIn: (body) => errorReply.safeParse(body).data?.reason,
    advice: {
      unauthorized: "Its free service needs no key: check OPEN_METEO_URL and any proxy.",
      "rate-limited": "Wait before trying again: it allows 600 calls a minute and 10,000 a day.",
      unreachable: "Check the network and OPEN_METEO_URL, or work offline with --provider sample.",
    },
  };
  const url = (path: keyof typeof ORIGINS, query: Query): URL =>
    endpoint(origin ?? ORIGINS[path], path, query);

  return {
    weatherSource: "Weather data by Open-Meteo.com. Places from GeoNames.",
    airSource: "Weather data by Open-Meteo.com. Air quality from CAMS. Places from GeoNames.",
    placeAdvice: PLACE_ADVICE,

    async *search({ name, whole, countryCode }, signal) {
      // Only recent versions understand a comma. A small town may not be among the first hundred
      // of its name, until the search is narrowed to its country.
      const queries: Query[] = [{ name: whole, count: 20 }];
      if (whole !== name) queries.push({ name, count: 100 });
      if (countryCode) queries.push({ name, count: 100, countryCode });

      for (const query of queries) {
        const search = url("/v1/search", { ...query, language: "en" });
        const results = await fetchJson(service, search, placesReply, signal);
        yield results.map(({ admin1, admin2, country, country_code, ...place }) => ({
          ...place,
          county: admin2,
          region: admin1,
          country: country ?? countryName(country_code),
          countryCode: country_code,
        }));
      }
    },

    async current({ latitude, longitude }, units, signal) {
      const query = { latitude, longitude, timezone: "auto", current: variables(current) };
      const reply = await fetchJson(service, url("/v1/forecast", query), currentReply, signal);
      const now = reply.current;
      return {
        condition: conditionOf(now.weather_code),
        temperature: temperature(now.temperature_2m, "C", units),
        feels_like: temperature(now.apparent_temperature, "C", units),
        humidity: now.relative_humidity_2m,
        wind_speed: speed(now.wind_speed_10m, "km/h", units),
      };
    },

    async forecast({ latitude, longitude }, { units, days, fromTomorrow }, signal) {
      // With `timezone=auto`, each day runs from one local midnight to the next.
      const query = { latitude, longitude, timezone: "auto", daily: variables(daily) };
      const skipped = fromTomorrow ? 1 : 0;
      const forecast = url("/v1/forecast", {
        ...query,
        forecast_days: Math.min(skipped + days, 16),
      });
      const { daily: all } = await fetchJson(service, forecast, dailyReply, signal);
      return all.time
        .map((date, i) => ({
          date,
          condition: conditionOf(all.weather_code[i]),
          temperature_max: temperature(all.temperature_2m_max[i], "C", units),
          temperature_min: temperature(all.temperature_2m_min[i], "C", units),
          precipitation: precipitation(all.precipitation_sum[i], units),
          precipitation_probability: all.precipitation_probability_max[i] ?? null,
          partial: false,
        }))
        .slice(skipped);
    },

    async air({ latitude, longitude }, signal) {
      const query = { latitude, longitude, current: variables(air) };
      const reply = await fetchJson(service, url("/v1/air-quality", query), airReply, signal);
      return { aqi: reply.current.us_aqi, pm2_5: reply.current.pm2_5 };
    },
  };
}
