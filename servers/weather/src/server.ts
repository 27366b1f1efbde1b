// All that a client sees: three tools, a prompt, and the text of their results.
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Provider } from "./providers/provider.ts";
import * as tools from "./tools.ts";

/** Every tool here only reads, so every role gets the same server. */
export function createServer({ provider }: { provider: Provider }): McpServer {
  const server = new McpServer({ name: "weather", version: "0.3.0" });

  // The SDK turns whatever a tool throws into a result with `isError: true`, so no failure can pass
  // for weather. The signal stops the call to the weather service when the client cancels.
  server.registerTool("get_weather", tools.weatherTool, async (input, { mcpReq }) =>
    result(await tools.getWeather(provider, input, mcpReq.signal), weatherText),
  );
  server.registerTool("get_forecast", tools.forecastTool, async (input, { mcpReq }) =>
    result(await tools.getForecast(provider, input, mcpReq.signal), forecastText),
  );
  server.registerTool("get_air_quality", tools.airQualityTool, async (input, { mcpReq }) =>
    result(await tools.getAirQuality(provider, input, mcpReq.signal), airQualityText),
  );

  // The model chooses tools; the user chooses prompts. This one fetches nothing: it words a request.
  server.registerPrompt("compare_weather_prompt", compareWeatherPrompt, compareWeather);

  return server;
}

type Text = { type: "text"; text: string };

/** A result has text for the model to read, and the same facts as data for programs. */
export function result<Data>(
  data: Data,
  write: (data: Data) => string,
): { content: Text[]; structuredContent: Data } {
  return { content: [{ type: "text", text: write(data) }], structuredContent: data };
}

const place = z.string().trim().min(1, "Name a place, such as Paris.");

export const compareWeatherPrompt = {
  title: "Compare the weather",
  description: "Compares the current weather in two places.",
  argsSchema: z.object({
    location_a: place.describe("The first place, such as London"),
    location_b: place.describe("The second place, such as Paris, Texas"),
  }),
};

export function compareWeather(places: z.infer<typeof compareWeatherPrompt.argsSchema>): {
  messages: { role: "user"; content: Text }[];
} {
  const text =
    `Compare the current weather in "${places.location_a}" and "${places.location_b}". ` +
    "Call get_weather for each, then set out the condition, temperature, humidity and wind side by side, " +
    "and say in a sentence how they differ. If a call fails, say so rather than guess.";
  return { messages: [{ role: "user", content: { type: "text", text } }] };
}

const SYMBOLS = {
  metric: { degrees: "°C", speed: " m/s", depth: " mm" },
  imperial: { degrees: "°F", speed: " mph", depth: " in" },
};

export function weatherText(weather: tools.Weather): string {
  const { degrees, speed } = SYMBOLS[weather.units];
  return lines(
    `Weather in ${weather.place}: ${weather.condition ?? "condition unknown"}.`,
    `Temperature ${shown(weather.temperature, degrees)}, feels like ${shown(weather.feels_like, degrees)}, ` +
      `humidity ${shown(weather.humidity, "%")}, wind ${shown(weather.wind_speed, speed)}.`,
    weather.source,
    otherPlaces(weather),
  );
}

export function forecastText(forecast: tools.Forecast): string {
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

export function airQualityText(air: tools.AirQuality): string {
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
