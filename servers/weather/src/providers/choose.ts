import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { isPlaceholder } from "@larkspur/platform/placeholder";
import type { Limits } from "@larkspur/server-kit/upstream";
import { openMeteo } from "./open-meteo.ts";
import { NO_KEY, openWeatherMap } from "./openweathermap.ts";
import type { Provider } from "./provider.ts";
import { sample } from "./sample.ts";

export const PROVIDERS = ["open-meteo", "openweathermap", "sample"] as const;

export interface ProviderOptions {
  provider?: (typeof PROVIDERS)[number];
  timeout?: string;
}

const MAX_TIMEOUT_SECONDS = 600;

/** The provider that the options and the environment ask for. Nothing is fetched yet. */
export function chooseProvider(
  options: ProviderOptions,
  env: Env,
  warn: (message: string) => void,
  keyOf: typeof keyUnlessPlaceholder = keyUnlessPlaceholder,
): Provider {
  const limits = limitsOf(options.timeout);
  if (options.provider === "sample") return sample;

  const key = options.provider === "open-meteo" ? undefined : keyOf(env, warn);
  if (options.provider !== "openweathermap" && !key) {
    return openMeteo({ origin: baseUrlOf(env, "OPEN_METEO_URL"), limits });
  }
  // The server starts even with no key: the user sees a failed call, but rarely reads a server's log.
  if (!key) warn(NO_KEY);
  return openWeatherMap({ key, origin: baseUrlOf(env, "OPENWEATHERMAP_URL"), limits });
}

function keyUnlessPlaceholder(env: Env, warn: (message: string) => void): string | undefined {
  // Docker's env files and Windows' `set` keep the quotes around a value.
  const key = env.OPENWEATHERMAP_API_KEY?.trim().replace(/^(["'])(.*)\1$/, "$2");
  if (!key || !isPlaceholder(key)) return key || undefined;
  // The value is not shown: it may be a real key with the brackets left on.
  warn("OPENWEATHERMAP_API_KEY holds a placeholder, not a key, and is ignored.");
  return undefined;
}

function baseUrlOf(env: Env, variable: string): string | undefined {
  const value = env[variable]?.trim();
  if (!value) return undefined;
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
    return url.href.replace(/\/$/, "");
  }
  throw new UsageError(
    `${variable} must be an address such as http://localhost:8080, with no password or query.`,
  );
}

function limitsOf(timeout: string | undefined): Partial<Limits> {
  if (timeout === undefined) return {};
  const seconds = Number(timeout);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS)
    return { deadlineMs: Math.ceil(seconds * 1000) };
  throw new UsageError(
    `--timeout must be a number of seconds, above 0 and at most ${MAX_TIMEOUT_SECONDS}, not "${timeout}".`,
  );
}
