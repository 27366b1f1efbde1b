// `larkspur/servers/weather`: the server and its tools, for use inside another program.
import { checkOptions } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { warn } from "@larkspur/server-kit";
import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { chooseProvider as choose, PROVIDERS, type ProviderOptions } from "./providers/choose.ts";
import type { Provider } from "./providers/provider.ts";
import * as server from "./server.ts";

export {
  type AirQuality,
  type Forecast,
  getAirQuality,
  getForecast,
  getWeather,
  type PlaceInput,
  type Weather,
} from "./tools.ts";
export type { Provider, ProviderOptions };

const PROVIDER_OPTIONS = z.object({
  provider: z.enum(PROVIDERS),
  timeout: z.string().trim().min(1).describe('a number of seconds as text, such as "10"'),
});

const SERVER_OPTIONS = z.object({
  provider: z.object({}).describe('a provider, such as chooseProvider({ provider: "sample" })'),
});

/** With no `provider`, it is OpenWeatherMap if the environment has its key, and else Open-Meteo. */
export function chooseProvider(
  options: ProviderOptions = {},
  env: Env = process.env,
  onWarning: (message: string) => void = warn,
): Provider {
  checkOptions("chooseProvider", options, PROVIDER_OPTIONS);
  return choose(options, env, onWarning);
}

export function createServer(options: { provider?: Provider } = {}): McpServer {
  checkOptions("createServer", options, SERVER_OPTIONS);
  return server.createServer({ provider: options.provider ?? chooseProvider() });
}
