// Reads a caller's messages before the SDK does.
import { isObject, type JsonObject, parseExact, parseJson } from "@larkspur/platform/json";
import { followListed } from "@larkspur/server-kit/subscriptions";
import type { Backend } from "./backend.ts";

/** A message's JSON, or nothing if it is not JSON. A long integer in its arguments keeps its digits. */
export function parseIncoming(text: string): unknown {
  const message = parseJson(text);
  const params = paramsOf(message);
  if (params.arguments && /\d{16}/.test(text))
    params.arguments = paramsOf(parseExact(text)).arguments;
  return message;
}

export function paramsOf(message: unknown): JsonObject {
  return isObject(message) && isObject(message.params) ? message.params : {};
}

/** Subscribes to the resources that a `subscriptions/listen` request names. */
export async function subscribeFor(
  message: unknown,
  backend: Backend,
  signal: AbortSignal,
): Promise<void> {
  if (backend.about.capabilities.resources?.subscribe)
    await followListed(message, (uri) => backend.subscribe(uri, signal), signal);
}
