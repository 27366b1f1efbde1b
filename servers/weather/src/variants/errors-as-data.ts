// A weather server with three common mistakes, so that you can see what they cost:
//   1. A failure is returned as data, with `isError: false`, so a model takes it for weather.
//   2. The key check knows one placeholder, so any other is sent to the service as a key.
//   3. The result has no `outputSchema` and no `structuredContent`, so programs must guess.
import { messageOf } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { UpstreamError } from "@larkspur/server-kit/upstream";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { placeInput, unitsInput } from "../fields.ts";
import { chooseProvider, type ProviderOptions } from "../providers/choose.ts";
import { NO_KEY } from "../providers/openweathermap.ts";
import type { Provider } from "../providers/provider.ts";
import { compareWeather, compareWeatherPrompt } from "../server.ts";
import { getWeather } from "../tools.ts";

/** Chooses OpenWeatherMap unless `--provider` names another, and gives no warning if it has no key. */
export function carelessProvider(options: ProviderOptions, env: Env): Provider {
  const provider = options.provider ?? "openweathermap";
  return chooseProvider({ ...options, provider }, env, () => {}, weaklyCheckedKey);
}

// Mistake 2: another placeholder, such as `{{OPENWEATHERMAP_API_KEY}}`, is taken for a key.
function weaklyCheckedKey({ OPENWEATHERMAP_API_KEY: key }: Env): string | undefined {
  return !key || key === "YOUR_OPENWEATHERMAP_API_KEY" ? undefined : key;
}

export function createServer({ provider }: { provider: Provider }): McpServer {
  const server = new McpServer({ name: "weather", version: "0.3.0" });

  server.registerTool(
    "get_weather",
    {
      title: "Current weather",
      description: "Gets the weather right now in one place.",
      inputSchema: z.object({ ...placeInput, units: unitsInput }),
      // Mistake 3: there is no `outputSchema`.
      annotations: { readOnlyHint: true, openWorldHint: true },
    },
    async (input, { mcpReq }) => {
      const text = await getWeather(provider, input, mcpReq.signal).then(
        (weather) => JSON.stringify(weather),
        // Mistake 1: the error is caught, and only the result's text shows that the call failed.
        (error) => `{"error": ${JSON.stringify(failureText(error))}}`,
      );
      return { content: [{ type: "text", text }], isError: false };
    },
  );

  server.registerPrompt("compare_weather_prompt", compareWeatherPrompt, compareWeather);

  return server;
}

function failureText(error: unknown): string {
  if (error instanceof UpstreamError && error.status === 401) {
    return "Authentication failed. Check the API key.";
  }
  const message = messageOf(error);
  return message === NO_KEY ? "OpenWeatherMap API key is not configured on the server." : message;
}
