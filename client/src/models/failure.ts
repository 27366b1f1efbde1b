// What to do, and what to tell the user, when a model's service fails.
import { codeOf, messageOf } from "@larkspur/platform/errors";
import { variableOf } from "@larkspur/platform/providers";
import type { Service } from "./service.ts";
import type { Refusal } from "./service-fetch.ts";

const RETRIES = 2;
const MAX_WAIT_SECONDS = 60;

/**
 * Errors that mean an account has no credit. They also have the status 429, but waiting does not
 * help.
 */
const OUT_OF_CREDIT = /insufficient_quota|billing_hard_limit|credit balance/i;

/** The service was still busy after every retry. Fewer requests at once may get through. */
export class BusyError extends Error {}

export function isBusy({ status, body }: Refusal): boolean {
  return (status === 429 || status >= 500) && !OUT_OF_CREDIT.test(body);
}

/** How many seconds to wait before the next try. Only a busy service is worth waiting for. */
export function secondsToWait(refusal: Refusal, retries: number): number | undefined {
  if (retries >= RETRIES || !isBusy(refusal)) return undefined;
  const seconds = refusal.retryAfter ?? 2 ** retries;
  return seconds <= MAX_WAIT_SECONDS ? seconds : undefined;
}

/** Describes a failure in one line, with the cause and the fix, and without the key. */
export function describeModelFailure(
  error: unknown,
  refusal: Refusal | undefined,
  { provider, model, url, key }: Service,
): string {
  const isOllama = provider === "ollama";
  const [keyName, urlName] = [variableOf(provider, "API_KEY"), variableOf(provider, "BASE_URL")];
  const words = refusal?.words ?? messageOf(error);
  const message = key ? words.replaceAll(key, "[key]") : words;
  const said = message.replace(/\s+/g, " ").split(" Troubleshooting URL")[0]?.slice(0, 400);

  if (!refusal) {
    if (!/^(Connection error|Request timed out)/.test(message))
      return `The reply from ${url.host} broke off or could not be read (${said}). Try again.`;
    const cause =
      codeOf(error) ?? (error instanceof Error && error.cause && messageOf(error.cause));
    const fix = isOllama
      ? 'Start it with "ollama serve", or check OLLAMA_HOST.'
      : `Check the network and ${urlName}.`;
    return `Can't reach the model at ${url.host}${cause ? ` (${cause})` : ""}. ${fix}`;
  }

  const { status, body, retryAfter } = refusal;
  if (status === 401 && isOllama)
    return `${url.host} wants a sign-in for ${model} (HTTP 401). For a cloud model, run "ollama signin".`;
  // The service's own words are left out here, because they quote part of the key.
  if (status === 401 || /API_KEY_INVALID/.test(body))
    return `${url.host} ${key ? "rejected the key" : "wants a key"} (HTTP ${status}). Check ${keyName}.`;
  if (status === 404 && !/\btool/i.test(message)) {
    const ending = provider === "openai" ? `that ${urlName} ends in /v1` : urlName;
    const fix = isOllama ? `Run "ollama pull ${model}".` : `Check the name, and ${ending}.`;
    return `${url.host} has no model ${model} (HTTP 404). ${fix} It said: ${said}`;
  }
  if (/context|too many tokens|prompt is too long/i.test(message) && status === 400)
    return `The request is too long for ${model}; give its real size with --context-tokens. ${url.host} said: ${said}`;
  if (status === 402 || OUT_OF_CREDIT.test(body))
    return `Your account at ${url.host} has no quota or credit left; check its billing: ${said}`;
  if (status === 429)
    return `${url.host} is limiting requests; wait${retryAfter ? ` ${retryAfter} s` : ""}, or check your quota: ${said}`;
  if (status === 529) return `${url.host} is overloaded; try again in a while: ${said}`;
  return `${url.host} ${status >= 500 ? "failed; try again" : "refused the request"}: ${status} ${said}`;
}

/** Describes a service that is running, and too slow for `fetch`. */
export function describeSilence({ model, url }: Service): string {
  return `${url.host} took the request, but ${model} did not begin a reply in five minutes. It may be slow to load or to read. Try again, send less with --tools relevant, or use a smaller model.`;
}
