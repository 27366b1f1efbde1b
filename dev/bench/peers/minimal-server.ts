// The weather server's own tool on the bare SDK, so that any difference in time is not the tool's.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import { figure, placeInput, placeOutput } from "../../../servers/weather/src/fields.ts";
import { airQualityText } from "../../../servers/weather/src/format.ts";
import { sample } from "../../../servers/weather/src/providers/sample.ts";
import { getAirQuality } from "../../../servers/weather/src/tools.ts";

serveStdio(() => {
  const server = new McpServer({ name: "minimal", version: "1.0.0" });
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
    async (input) => {
      const air = await getAirQuality(sample, input);
      return {
        content: [{ type: "text", text: airQualityText(air) }],
        structuredContent: { ...air },
      };
    },
  );
  return server;
});
