// All that a client sees of the weather server: three tools and a prompt.
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { condition, figure, placeInput, placeOutput, units, unitsInput } from "./fields.ts";
import { airQualityText, forecastText, result, weatherText } from "./format.ts";
import type { Provider } from "./providers/provider.ts";
import { DEFAULT_DAYS, getAirQuality, getForecast, getWeather } from "./tools.ts";

interface Options {
  provider: Provider;
  /** The `_meta` of `get_forecast`. The `app` variant names its view there. */
  forecastMeta?: Record<string, unknown>;
}

/** Every tool here only reads, so every role gets the same server. */
export function createServer({ provider, forecastMeta }: Options): McpServer {
  const server = new McpServer({ name: "weather", version: "0.3.0" });

  // The SDK turns whatever a handler throws into a result with `isError: true`, so a model can't take
  // a failure for weather. The signal stops the request to the weather service if the client cancels.
  server.registerTool(
    "get_weather",
    {
      title: "Current weather",
      description:
        "Gets the weather right now in one place: condition, temperature, humidity and wind. " +
        "Use it for how things are outside at this moment. Give location, or latitude and longitude.",
      inputSchema: z.object({ ...placeInput, units: unitsInput }),
      outputSchema: z.object({
        ...placeOutput,
        condition,
        temperature: figure,
        feels_like: figure,
        humidity: figure.describe("Percent"),
        wind_speed: figure,
        units,
      }),
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async (input, { mcpReq }) => {
      const weather = await getWeather(provider, input, mcpReq.signal);
      return result(weatherText(weather), weather);
    },
  );

  server.registerTool(
    "get_forecast",
    {
      title: "Weather forecast",
      description:
        "Gets a daily forecast for one place: rain or snow, high and low. Use it for what the " +
        "weather will be later today, tomorrow or in the coming days. Give location, or latitude and longitude.",
      inputSchema: z.object({
        ...placeInput,
        units: unitsInput,
        start: z.enum(["today", "tomorrow"]).default("today").describe("The first day"),
        days: z
          .int()
          .min(1)
          .max(16)
          .default(DEFAULT_DAYS)
          .describe("How many days, 1 to 16 (default 5)"),
      }),
      outputSchema: z.object({
        ...placeOutput,
        days: z.array(
          z.object({
            date: z.string().describe("The local date, as YYYY-MM-DD"),
            condition,
            temperature_max: figure,
            temperature_min: figure,
            precipitation: figure,
            precipitation_probability: figure.describe("Percent"),
            partial: z.boolean().describe("The figures cover only part of this day"),
          }),
        ),
        days_requested: z.int().describe("The source may not reach this far"),
        units,
      }),
      annotations: { readOnlyHint: true, openWorldHint: true },
      _meta: forecastMeta,
    },
    async (input, { mcpReq }) => {
      const forecast = await getForecast(provider, input, mcpReq.signal);
      return result(forecastText(forecast), forecast);
    },
  );

  server.registerTool(
    "get_air_quality",
    {
      title: "Air quality",
      description:
        "Gets the US air quality index (AQI) and fine particles (PM2.5) right now in one place. Use it " +
        "for questions on pollution, smog or smoke. Give location, or latitude and longitude.",
      inputSchema: z.object(placeInput),
      outputSchema: z.object({
        ...placeOutput,
        name: z.string().describe("The place without its region or country"),
        aqi: figure.describe("The US index"),
        category: z.string().nullable(),
        pm2_5: figure.describe("Micrograms per cubic metre"),
        estimated: z.boolean().describe("The index was worked out from one PM2.5 reading"),
      }),
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async (input, { mcpReq }) => {
      const air = await getAirQuality(provider, input, mcpReq.signal);
      return result(airQualityText(air), air);
    },
  );

  // The model chooses tools; the user chooses prompts. This prompt fetches nothing itself.
  server.registerPrompt("compare_weather_prompt", compareWeatherPrompt, compareWeather);

  return server;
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
  messages: { role: "user"; content: { type: "text"; text: string } }[];
} {
  const text =
    `Compare the current weather in "${places.location_a}" and "${places.location_b}". ` +
    "Call get_weather for each, then set out the condition, temperature, humidity and wind side by side, " +
    "and say in a sentence how they differ. If a call fails, say so rather than guess.";
  return { messages: [{ role: "user", content: { type: "text", text } }] };
}
