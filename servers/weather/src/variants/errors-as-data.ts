// The first lesson's server, with its three mistakes kept so that you can see what they cost:
//   1. A failure is returned as data, with `isError: false`, so a model takes it for weather.
//   2. The key check knows one placeholder, so any other is sent to the service as a key.
//   3. The result has no `outputSchema` and no `structuredContent`, so programs must guess.
import { messageOf } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { UpstreamError } from "@larkspur/server-kit/upstream";
import { McpServer } from "@modelcontextprotocol/server";
import { chooseProvider, type ProviderOptions } from "../providers/choose.ts";
import { NO_KEY } from "../providers/openweathermap.ts";
import type { Provider } from "../providers/provider.ts";
import { compareWeather, compareWeatherPrompt } from "../server.ts";
import { getWeather, weatherTool } from "../tools.ts";

/** OpenWeatherMap, key or no key, unless `--provider` names another. Nobody is warned. */
export function lessonProvider(options: ProviderOptions, env: Env): Provider {
  const provider = options.provider ?? "openweathermap";
  return chooseProvider({ ...options, provider }, env, () => {}, weaklyCheckedKey);
}

// Mistake 2: `{{OPENWEATHERMAP_API_KEY}}` passes.
function weaklyCheckedKey({ OPENWEATHERMAP_API_KEY: key }: Env): string | undefined {
  return !key || key === "YOUR_OPENWEATHERMAP_API_KEY" ? undefined : key;
}

export function createServer({ provider }: { provider: Provider }): McpServer {
  const server = new McpServer({ name: "weather", version: "0.3.0" });

  // Mistake 3: the default's definition, less its `outputSchema`.
  const { outputSchema: _, ...untyped } = weatherTool;
  const description = "Gets the weather right now in one place.";

  server.registerTool("get_weather", { ...untyped, description }, async (input, { mcpReq }) => {
    const text = await getWeather(provider, input, mcpReq.signal).then(
      (weather) => JSON.stringify(weather),
      // Mistake 1: the error is caught, and nothing but its words says that the call failed.
      (error) => `{"error": ${JSON.stringify(lessonMessage(error))}}`,
    );
    return { content: [{ type: "text", text }], isError: false };
  });

  server.registerPrompt("compare_weather_prompt", compareWeatherPrompt, compareWeather);

  return server;
}

function lessonMessage(error: unknown): string {
  if (error instanceof UpstreamError && error.status === 401) {
    return "Authentication failed. Check the API key.";
  }
  const message = messageOf(error);
  return message === NO_KEY ? "OpenWeatherMap API key is not configured on the server." : message;
}
