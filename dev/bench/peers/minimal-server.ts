// The weather server's own tool on the bare SDK, so that any difference in time is not the tool's.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { sample } from "../../../servers/weather/src/providers/sample.ts";
import { airQualityText } from "../../../servers/weather/src/server.ts";
import { airQualityTool, getAirQuality } from "../../../servers/weather/src/tools.ts";

serveStdio(() => {
  const server = new McpServer({ name: "minimal", version: "1.0.0" });
  server.registerTool("get_air_quality", airQualityTool, async (input) => {
    const air = await getAirQuality(sample, input);
    return { content: [{ type: "text", text: airQualityText(air) }], structuredContent: air };
  });
  return server;
});
