// The weather from Open-Meteo, which needs no key. Nothing in this file knows about MCP.
import * as z from "zod";

// A measurement that the service lacks is null, since 0 would pass for a real value.
const measurement = z.number().nullable();

export const Weather = z.object({
  place: z.string().describe("The place that was chosen"),
  condition: z.string().nullable(),
  temperature: measurement.describe("°C"),
  humidity: measurement.describe("Percent"),
  wind_speed: measurement.describe("m/s"),
});

/** The World Meteorological Organization's weather codes, grouped by condition. */
const CONDITIONS = Object.entries({
  clear: [0, 1],
  cloudy: [2, 3],
  fog: [45, 48],
  drizzle: [51, 53, 55],
  rain: [61, 63, 65, 80, 81, 82],
  "freezing rain": [56, 57, 66, 67],
  snow: [71, 73, 75, 77, 85, 86],
  thunderstorm: [95, 96, 99],
});

type Place = Partial<Record<"name" | "admin1" | "country" | "country_code", string>> & {
  latitude: number;
  longitude: number;
};

export async function getWeather(location: string): Promise<z.infer<typeof Weather>> {
  const place = await findPlace(location);
  const { current } = await get<{ current: Record<string, number> }>("api", "/v1/forecast", {
    latitude: String(place.latitude),
    longitude: String(place.longitude),
    current: "weather_code,temperature_2m,relative_humidity_2m,wind_speed_10m",
    wind_speed_unit: "ms",
  });
  return Weather.parse({
    place: fullName(place),
    condition:
      CONDITIONS.find(([, codes]) => codes.includes(current.weather_code ?? -1))?.[0] ?? null,
    temperature: current.temperature_2m,
    humidity: current.relative_humidity_2m,
    wind_speed: current.wind_speed_10m,
  });
}

/** The service searches by name alone, so the "Texas" of "Paris, Texas" is matched here. */
async function findPlace(location: string): Promise<Place> {
  const [name = "", ...written] = location.toLowerCase().split(/\s*,\s*/);
  const areas = written.map((area) => ({ uk: "gb", usa: "us" })[area] ?? area);
  const query = { name, count: "100" };
  const { results = [] } = await get<{ results?: Place[] }>("geocoding-api", "/v1/search", query);
  const place = results.find(({ admin1, country, country_code }) =>
    areas.every((area) =>
      [admin1, country, country_code].some((part) => part?.toLowerCase() === area),
    ),
  );
  if (place) return place;
  const others = results.slice(0, 5).map(fullName).join("; ");
  throw new Error(`No place matches "${location}". Try ${others || "another spelling"}.`);
}

function fullName({ name, admin1, country }: Place): string {
  return [name, admin1, country].filter(Boolean).join(", ");
}

async function get<Reply>(
  host: string,
  path: string,
  query: Record<string, string>,
): Promise<Reply> {
  const origin = process.env.OPEN_METEO_URL || `https://${host}.open-meteo.com`;
  const url = new URL(`${path}?${new URLSearchParams(query)}`, origin);
  const response = await fetch(url, { signal: AbortSignal.timeout(10_000) }).catch(() => {
    throw new Error(
      `Open-Meteo did not answer at ${url.host}. Check the network, or start offline.`,
    );
  });
  if (!response.ok) throw new Error(`Open-Meteo answered ${response.status}. Try again later.`);
  return (await response.json()) as Reply;
}
