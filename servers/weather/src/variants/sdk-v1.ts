// The default server on version 1 of the SDK, `@modelcontextprotocol/sdk`, which most tutorials use.
// Compare it with `../server.ts` to see how little a migration changes: the import, where a handler
// finds its signal, and a prompt's arguments. It connects only by the `initialize` handshake.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as z from "zod";
import { condition, figure, placeInput, placeOutput, units, unitsInput } from "../fields.ts";
import { airQualityText, forecastText, result, weatherText } from "../format.ts";
import type { Provider } from "../providers/provider.ts";
import { compareWeather, compareWeatherPrompt } from "../server.ts";
import { DEFAULT_DAYS, getAirQuality, getForecast, getWeather } from "../tools.ts";

export function createV1Server({ provider }: { provider: Provider }): McpServer {
  const server = new McpServer({ name: "weather", version: "0.3.0" });

  // A tool's definition is the same in both versions. The signal is `signal`, not `mcpReq.signal`.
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
    async (input, { signal }) => {
      const weather = await getWeather(provider, input, signal);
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
    },
    async (input, { signal }) => {
      const forecast = await getForecast(provider, input, signal);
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
    async (input, { signal }) => {
      const air = await getAirQuality(provider, input, signal);
      return result(airQualityText(air), air);
    },
  );

  // A prompt takes the fields of its arguments, not the `z.object` around them.
  const prompt = { ...compareWeatherPrompt, argsSchema: compareWeatherPrompt.argsSchema.shape };
  server.registerPrompt("compare_weather_prompt", prompt, compareWeather);

  return server;
}
