// The tools' results as text for the model to read.
import type { AirQuality, Forecast, Weather } from "./tools.ts";

/** A result has text for the model to read, and the same facts as data for programs. */
export function result(
  text: string,
  data: object,
): { content: { type: "text"; text: string }[]; structuredContent: Record<string, unknown> } {
  return { content: [{ type: "text", text }], structuredContent: { ...data } };
}

const SYMBOLS = {
  metric: { degrees: "°C", speed: " m/s", depth: " mm" },
  imperial: { degrees: "°F", speed: " mph", depth: " in" },
};

export function weatherText(weather: Weather): string {
  const { degrees, speed } = SYMBOLS[weather.units];
  return lines(
    `Weather in ${weather.place}: ${weather.condition ?? "condition unknown"}.`,
    `Temperature ${shown(weather.temperature, degrees)}, feels like ${shown(weather.feels_like, degrees)}, ` +
      `humidity ${shown(weather.humidity, "%")}, wind ${shown(weather.wind_speed, speed)}.`,
    weather.source,
    otherPlaces(weather),
  );
}

export function forecastText(forecast: Forecast): string {
  const { degrees, depth } = SYMBOLS[forecast.units];
  const { days, days_requested } = forecast;
  return lines(
    `Forecast for ${forecast.place}:`,
    ...days.map(
      (day) =>
        `${weekday(day.date)} ${day.date}${day.partial ? " (part of the day)" : ""}: ` +
        `${day.condition ?? "condition unknown"}, ` +
        `high ${shown(day.temperature_max, degrees)}, low ${shown(day.temperature_min, degrees)}, ` +
        `precipitation ${shown(day.precipitation, depth)} ` +
        `(chance ${shown(day.precipitation_probability, "%")}).`,
    ),
    days.length < days_requested &&
      `The source has only ${days.length} of the ${days_requested} days asked for.`,
    forecast.source,
    otherPlaces(forecast),
  );
}

export function airQualityText(air: AirQuality): string {
  return lines(
    `AQI is ${shown(air.aqi, ` (${air.category})`)} in ${air.name}. ` +
      `PM2.5 is ${shown(air.pm2_5, " ug/m3")}.`,
    air.estimated && "The AQI is an estimate from one PM2.5 reading, not a 24-hour mean.",
    air.source,
    air.place !== air.name && `Place: ${air.place}.`,
    otherPlaces(air),
  );
}

function otherPlaces({ alternatives }: { alternatives: string[] }): string | false {
  const others = alternatives.join("; ");
  return others !== "" && `If another place was meant, ask again with one of these: ${others}.`;
}

function shown(value: number | null, unit: string): string {
  return value === null ? "unknown" : `${value}${unit}`;
}

// Models are asked about "Saturday", and are poor at working out which date that is.
function weekday(date: string): string {
  return new Date(date).toLocaleDateString("en", { weekday: "short", timeZone: "UTC" });
}

function lines(...all: (string | false)[]): string {
  return all.filter(Boolean).join("\n");
}
