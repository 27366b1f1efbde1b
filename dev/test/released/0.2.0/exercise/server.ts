import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const readings = new Map([["Oslo", 4.5]]);

function createServer(): McpServer {
  const server = new McpServer({ name: "weather", version: "1.0.0" });

  server.registerTool(
    "record_reading",
    {
      description: "Keep a temperature, in °C, that was just measured at a place.",
      inputSchema: z.object({ location: z.string(), temperature: z.number() }),
    },
    ({ location, temperature }) => {
      if (temperature < -90 || temperature > 60) {
        throw new Error(`${temperature} is not from -90 to 60.`);
      }
      readings.set(location, temperature);
      return { content: [{ type: "text", text: `Recorded for ${location}.` }] };
    },
  );

  server.registerTool(
    "get_weather",
    {
      description: "Get the latest temperature at a place.",
      inputSchema: z.object({ location: z.string() }),
    },
    ({ location }) => {
      const temperature = readings.get(location);
      if (temperature === undefined) {
        throw new Error(`Nothing is recorded for ${location}.`);
      }
      return { content: [{ type: "text", text: `It is ${temperature} °C in ${location}.` }] };
    },
  );

  return server;
}

serveStdio(createServer);
