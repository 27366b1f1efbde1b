// An MCP server with one resource and one tool. Stdout carries the protocol: log with console.error.
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";
import { isOffline, madeUpWeather } from "./offline.ts";
import { readText } from "./text.ts";
import { getWeather, Weather } from "./weather.ts";

const server = new McpServer({ name: "delivery-log", version: "0.1.0" });

// The user chooses a resource. Its URI ends in a slash, since the SDK adds one to a requested URI.
server.registerResource(
  "delivery_log",
  "file://delivery_log/",
  { description: "Every line of the delivery log, as a JSON array.", mimeType: "text/plain" },
  (uri) => {
    const log = readText(join(import.meta.dirname, "data/delivery_log.txt"));
    const lines = log.split("\n").filter((line) => line.trim());
    return { contents: [{ uri: uri.href, mimeType: "text/plain", text: JSON.stringify(lines) }] };
  },
);

// The model chooses a tool. Whatever the tool throws becomes a result with `isError: true`.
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

await server.connect(new StdioServerTransport());
