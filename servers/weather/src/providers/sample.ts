// Made-up figures for working offline. They are used only when asked for, and every result says so.
import distanceInMetres from "haversine-distance";
import type { Point, Provider } from "./provider.ts";

// Each city's name, region, country, latitude, longitude and time zone.
const CITIES = [
  ["San Francisco", "California", "US", 37.77, -122.42, "America/Los_Angeles"],
  ["San Diego", "California", "US", 32.72, -117.16, "America/Los_Angeles"],
  ["New York", "New York", "US", 40.71, -74.01, "America/New_York"],
  ["London", "England", "GB", 51.51, -0.13, "Europe/London"],
  ["Paris", "Île-de-France", "FR", 48.85, 2.35, "Europe/Paris"],
  ["Berlin", "", "DE", 52.52, 13.41, "Europe/Berlin"],
  ["Delhi", "", "IN", 28.61, 77.21, "Asia/Kolkata"],
  ["Tokyo", "", "JP", 35.69, 139.69, "Asia/Tokyo"],
  ["Sydney", "New South Wales", "AU", -33.87, 151.21, "Australia/Sydney"],
  ["São Paulo", "São Paulo", "BR", -23.55, -46.63, "America/Sao_Paulo"],
] as const;

// Each row has the condition, temperature and feels-like in °C, humidity, wind in m/s, AQI and PM2.5.
const FIGURES = {
  "San Francisco": ["fog", 15, 14, 82, 5.5, 42, 8],
  "San Diego": ["clear sky", 22, 22, 60, 3.5, 33, 6],
  "New York": ["partly cloudy", 18, 17, 55, 4.5, 56, 12],
  London: ["light rain", 12, 10, 85, 5, 28, 5],
  Paris: ["overcast", 14, 13, 70, 3, 53, 10],
  Berlin: ["mainly clear", 11, 9, 62, 4, 39, 7],
  Delhi: ["clear sky", 33, 36, 40, 2, 168, 80],
  Tokyo: ["mainly clear", 20, 20, 58, 2.5, 50, 9],
  Sydney: ["partly cloudy", 24, 25, 64, 6, 22, 4],
  "São Paulo": ["light rain showers", 26, 28, 74, 2.8, 66, 17],
} as const;

const ALSO_CALLED: Record<string, string[]> = {
  "San Francisco": ["SF"],
  "New York": ["New York City", "NYC"],
  Delhi: ["New Delhi"],
};

/** The days after today. Cities differ only in the temperature from which they start. */
const OUTLOOK = [
  { condition: "partly cloudy", warmer: 1, millimetres: 0, chance: 10 },
  { condition: "overcast", warmer: -1, millimetres: 0, chance: 30 },
  { condition: "moderate rain", warmer: -3, millimetres: 8, chance: 90 },
  { condition: "light rain showers", warmer: -2, millimetres: 2, chance: 55 },
  { condition: "mainly clear", warmer: 0, millimetres: 0, chance: 5 },
  { condition: "clear sky", warmer: 2, millimetres: 0, chance: 0 },
];

const LABEL = "Sample data: fixed figures for working offline, not real weather.";
const ADVICE = `The sample provider knows only ${CITIES.map(([name]) => name).join(", ")}. For other places, start the server with --provider open-meteo.`;

const DAY_MS = 86_400_000;

export const sample: Provider = {
  weatherSource: LABEL,
  airSource: LABEL,
  placeAdvice: ADVICE,

  async *search({ isNamed }) {
    for (const [name, region, countryCode, latitude, longitude] of CITIES) {
      const names = [name, ...(ALSO_CALLED[name] ?? [])];
      if (names.some(isNamed)) yield [{ name, region, countryCode, latitude, longitude }];
    }
  },

  async current(point) {
    const [condition, temperature, feels_like, humidity, wind_speed] = FIGURES[cityAt(point)[0]];
    return { condition, temperature, feels_like, humidity, wind_speed, units: "metric" };
  },

  async forecast(point, { fromTomorrow }) {
    const [name, , , , , timeZone] = cityAt(point);
    const [condition, temperature] = FIGURES[name];
    // The Swedish locale is used because it writes dates as YYYY-MM-DD.
    const midnight = Date.parse(new Date().toLocaleDateString("sv", { timeZone }));
    const [millimetres, chance] = condition.includes("rain") ? [3, 80] : [0, 5];
    return [{ condition, warmer: 0, millimetres, chance }, ...OUTLOOK]
      .map((day, i) => ({
        date: new Date(midnight + i * DAY_MS).toISOString().slice(0, 10),
        condition: day.condition,
        temperature_max: temperature + day.warmer + 2,
        temperature_min: temperature + day.warmer - 5,
        precipitation: day.millimetres,
        precipitation_probability: day.chance,
        partial: false,
        units: "metric" as const,
      }))
      .slice(fromTomorrow ? 1 : 0);
  },

  async air(point) {
    const [, , , , , aqi, pm2_5] = FIGURES[cityAt(point)[0]];
    return { aqi, pm2_5 };
  },
};

function cityAt(point: Point): (typeof CITIES)[number] {
  const city = CITIES.find(([, , , lat, lon]) => distanceInMetres(point, { lat, lon }) <= 50_000);
  if (city) return city;
  throw new Error(
    `Unknown place: latitude ${point.latitude}, longitude ${point.longitude}. ${ADVICE}`,
  );
}
