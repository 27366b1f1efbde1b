// An MCP server with one tool and one prompt. Stdout carries the protocol: log with console.error.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";
import { isOffline, madeUpWeather } from "./offline.ts";
import { getWeather, Weather } from "./weather.ts";

const server = new McpServer({ name: "weather", version: "0.1.0" });

// The model chooses a tool, by its name, description and schema. Whatever the tool throws becomes
// a result with `isError: true`, so a failure can't pass for weather.
server.registerTool(
  "get_weather",
  {
    description:
      "Get the weather right now in one place: condition, temperature, humidity and wind.",
    inputSchema: {
      location: z
        .string()
        .trim()
        .min(1)
        .describe('A city, with its state or country in full: "Paris, Texas"'),
    },
    outputSchema: Weather,
    annotations: { readOnlyHint: true },
  },
  async ({ location }) => {
    const now = isOffline ? madeUpWeather(location) : await getWeather(location);
    const source = isOffline ? "This is not real weather." : "Weather data by Open-Meteo.com.";
    const text = `${JSON.stringify(now)} (°C, percent and m/s). ${source}`;
    // The model reads `content`. Programs read `structuredContent`, which fits `outputSchema`.
    return { content: [{ type: "text", text }], structuredContent: now };
  },
);

// The user chooses a prompt. It fetches no weather: it only writes a request to the model.
server.registerPrompt(
  "compare_weather_prompt",
  {
    description: "Compare the current weather in two places.",
    argsSchema: { location_a: z.string().trim().min(1), location_b: z.string().trim().min(1) },
  },
  ({ location_a, location_b }) => {
    const text = `Compare the current weather in "${location_a}" and "${location_b}". Call get_weather for each. If a call fails, say so rather than guess.`;
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  },
);

await server.connect(new StdioServerTransport());
