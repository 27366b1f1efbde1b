// Reads a caller's messages before the SDK does.
import { isObject, type JsonObject, parseExact, parseJson } from "@larkspur/platform/json";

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
