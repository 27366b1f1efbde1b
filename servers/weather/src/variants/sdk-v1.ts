// The default server on the SDK's first line, `@modelcontextprotocol/sdk`, which most tutorials
// use. Beside `../server.ts`, it shows how little a migration changes: the import, where a handler
// finds its signal, and a prompt's arguments. On the wire, it knows only `initialize`.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { Provider } from "../providers/provider.ts";
import {
  airQualityText,
  compareWeather,
  compareWeatherPrompt,
  forecastText,
  result,
  weatherText,
} from "../server.ts";
import * as tools from "../tools.ts";

export function createV1Server({ provider }: { provider: Provider }): McpServer {
  const server = new McpServer({ name: "weather", version: "0.3.0" });

  // A tool's definition is the same on both lines. The signal is `signal`, not `mcpReq.signal`.
  server.registerTool("get_weather", tools.weatherTool, async (input, { signal }) =>
    result(await tools.getWeather(provider, input, signal), weatherText),
  );
  server.registerTool("get_forecast", tools.forecastTool, async (input, { signal }) =>
    result(await tools.getForecast(provider, input, signal), forecastText),
  );
  server.registerTool("get_air_quality", tools.airQualityTool, async (input, { signal }) =>
    result(await tools.getAirQuality(provider, input, signal), airQualityText),
  );

  // A prompt takes the fields of its arguments, not the `z.object` around them.
  const prompt = { ...compareWeatherPrompt, argsSchema: compareWeatherPrompt.argsSchema.shape };
  server.registerPrompt("compare_weather_prompt", prompt, compareWeather);

  return server;
}
