// Where a model's service is, and the key that it takes.
import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { isPlaceholder } from "@larkspur/platform/placeholder";
import { HOSTED, HOSTED_NAMES, type Hosted, variableOf } from "@larkspur/platform/providers";

export interface Service {
  provider: Hosted | "ollama";
  model: string;
  url: URL;
  key?: string;
  /** Whether `url` is the provider's own address. */
  official: boolean;
}

export function isHosted(provider: string): provider is Hosted {
  return Object.hasOwn(HOSTED, provider);
}

export function keyOf(provider: string, env: Env): string | undefined {
  const key = env[variableOf(provider, "API_KEY")]?.trim();
  return key && !isPlaceholder(key) ? key : undefined;
}

/**
 * Providers that have a key, but that the user must choose with --model. Only OpenAI is chosen by
 * its key alone.
 */
export function providersWithKeys(env: Env): { provider: string; variable: string }[] {
  return HOSTED_NAMES.filter((provider) => provider !== "openai" && keyOf(provider, env)).map(
    (provider) => ({ provider, variable: variableOf(provider, "API_KEY") }),
  );
}

export function hostedService(provider: Hosted, model: string, env: Env): Service {
  const [keyName, urlName] = [variableOf(provider, "API_KEY"), variableOf(provider, "BASE_URL")];
  const key = keyOf(provider, env);
  if (!key && !env[urlName]) {
    throw new UsageError(
      `${provider}:${model} needs ${keyName}, or ${urlName} for a service that takes no key.`,
    );
  }
  if (key && /[^!-~]/.test(key)) {
    throw new UsageError(
      `${keyName} holds a space, a line break or a character that no key has. Copy it again.`,
    );
  }
  const usual = HOSTED[provider];
  const url = httpUrl(env[urlName] || usual, urlName, usual);
  // The libraries add these endings themselves. Azure's portal shows an address that ends in
  // `/chat/completions`.
  url.pathname = url.pathname.replace(/\/(chat\/completions|responses|messages)\/?$/, "");
  if (provider === "anthropic") url.pathname = url.pathname.replace(/\/v1\/?$/, "");
  return { provider, model, url, key, official: url.origin === new URL(usual).origin };
}

/** Reads OLLAMA_HOST as Ollama does: the scheme and the port may be left out. */
export function ollamaService(model: string, env: Env): Service {
  const host = (env.OLLAMA_HOST?.trim() || "127.0.0.1").replace(/^(?=:\d)/, "127.0.0.1");
  const hasScheme = host.includes("://");
  const url = httpUrl(hasScheme ? host : `http://${host}`, "OLLAMA_HOST", "127.0.0.1:11434");

  if (!hasScheme && !/:\d+(\/|$)/.test(host)) url.port = "11434";
  // The same variable tells Ollama where to listen, and this address means "everywhere".
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  url.pathname = url.pathname.replace(/(\/v1)?\/?$/, "/v1");
  return { provider: "ollama", model, url, official: false };
}

function httpUrl(text: string, variable: string, example: string): URL {
  const url = URL.parse(text.trim());
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new UsageError(
    `${variable} must be an HTTP address with no password in it, such as ${example}.`,
  );
}
