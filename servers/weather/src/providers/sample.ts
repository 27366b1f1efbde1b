// Fixed figures for working offline. It is used only when asked for, and every result says so.
import { countryName, fold } from "../names.ts";
import { isNear, type Point, pointName } from "../point.ts";
import { precipitation, speed, temperature } from "../units.ts";
import type { Provider } from "./provider.ts";
import { CITIES, OUTLOOK, type SampleCity } from "./sample-cities.ts";

const LABEL = "Sample data: fixed figures for working offline, not real weather.";
const ADVICE = `The sample provider knows only ${CITIES.map(({ name }) => name).join(", ")}. For other places, start the server with --provider open-meteo.`;

const DAY_MS = 86_400_000;

export const sample: Provider = {
  weatherSource: LABEL,
  airSource: LABEL,
  placeAdvice: ADVICE,

  async *search(query) {
    yield CITIES.filter(({ name, alsoCalled = [] }) =>
      [name, ...alsoCalled].map(fold).includes(fold(query.name)),
    ).map((city) => ({ ...city, country: countryName(city.countryCode) }));
  },

  async current(point, units) {
    const { now } = cityAt(point);
    return {
      ...now,
      temperature: temperature(now.temperature, "C", units),
      feels_like: temperature(now.feels_like, "C", units),
      wind_speed: speed(now.wind_speed, "m/s", units),
    };
  },

  async forecast(point, { units, fromTomorrow }) {
    const { now, timeZone } = cityAt(point);
    // Swedish writes dates as YYYY-MM-DD.
    const midnight = Date.parse(new Date().toLocaleDateString("sv", { timeZone }));
    const fall = now.condition.includes("rain")
      ? { millimetres: 3, chance: 80 }
      : { millimetres: 0, chance: 5 };
    return [{ condition: now.condition, warmer: 0, ...fall }, ...OUTLOOK]
      .map((day, i) => ({
        date: new Date(midnight + i * DAY_MS).toISOString().slice(0, 10),
        condition: day.condition,
        temperature_max: temperature(now.temperature + day.warmer + 2, "C", units),
        temperature_min: temperature(now.temperature + day.warmer - 5, "C", units),
        precipitation: precipitation(day.millimetres, units),
        precipitation_probability: day.chance,
        partial: false,
      }))
      .slice(fromTomorrow ? 1 : 0);
  },

  async air(point) {
    return cityAt(point).air;
  },
};

function cityAt(point: Point): SampleCity {
  const city = CITIES.find((candidate) => isNear(candidate, point));
  if (!city) throw new Error(`Unknown place: ${pointName(point)}. ${ADVICE}`);
  return city;
}
