// This answer finds a placeholder by its first and last characters, once at the start, and returns
// isError instead of throwing.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const { OPENWEATHERMAP_URL = "https://api.openweathermap.org", OPENWEATHERMAP_API_KEY: key = "" } =
  process.env;

const FORMS = { "{{": "}}", "${": "}", "<": ">", YOUR_: "" };
const isPlaceholder = Object.entries(FORMS).some(
  ([start, end]) => key.startsWith(start) && key.endsWith(end),
);

async function weather(q: string): Promise<{ text: string; isError: boolean }> {
  if (!key || isPlaceholder) return { text: "OPENWEATHERMAP_API_KEY is missing.", isError: true };
  const url = new URL("/data/2.5/weather", OPENWEATHERMAP_URL);
  url.search = String(new URLSearchParams({ appid: key, q, units: "metric" }));
  const response = await fetch(url);
  return { text: await response.text(), isError: !response.ok };
}

serveStdio(() => {
  const server = new McpServer({ name: "weather", version: "1.0.0" });

  server.registerTool(
    "get_weather",
    { inputSchema: z.object({ location: z.string() }) },
    async ({ location }) => {
      const { text, isError } = await weather(location);
      return { content: [{ type: "text", text }], isError };
    },
  );

  return server;
});
