// This answer returns isError instead of throwing. Its texts are JSON, and it keeps every reading.
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const log: { location: string; temperature: number }[] = [];

function result(value: object, isError = false): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }], isError };
}

serveStdio(() => {
  const server = new McpServer({ name: "weather", version: "1.0.0" });
  const location = z.string();

  server.registerTool(
    "record_reading",
    { inputSchema: z.object({ location, temperature: z.number() }) },
    (reading) => {
      const possible = reading.temperature >= -90 && reading.temperature <= 60;
      if (!possible) return result({ impossible: reading.temperature }, true);
      log.push(reading);
      return result({ saved: true });
    },
  );

  server.registerTool("get_weather", { inputSchema: z.object({ location }) }, (input) => {
    const latest = log.findLast((reading) => reading.location === input.location);
    return latest ? result(latest) : result({ unknown: input.location.toUpperCase() }, true);
  });

  return server;
});
