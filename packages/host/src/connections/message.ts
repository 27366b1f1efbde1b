// Reads one JSON-RPC message from a server, on any transport.
import {
  isObject,
  isTooDeep,
  type JsonObject,
  MAX_DEPTH,
  parseExact,
} from "@larkspur/platform/json";
import {
  INTERNAL_ERROR,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type RequestId,
} from "@modelcontextprotocol/client";

/** What these hold is data, in which `null` is a value. A tool's definition is hashed as it came. */
const DATA = new Set(["structuredContent", "data", "tools", "requestedSchema", "_meta"]);

/**
 * Gives nothing for text that is no message. A reply that can't be used becomes an error, since its
 * request would otherwise wait until its deadline.
 */
export function readMessage(text: string): JSONRPCMessage | undefined {
  let raw: unknown;
  try {
    raw = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!isObject(raw) || raw.jsonrpc !== "2.0") return undefined;
  const { id, method } = raw;
  const refuse = (problem: string): JSONRPCMessage | undefined =>
    method === undefined && (typeof id === "string" || typeof id === "number")
      ? failedReply(id, `The server's reply ${problem}.`)
      : undefined;

  if (isTooDeep(raw)) return refuse(`is nested deeper than the limit of ${MAX_DEPTH} levels`);
  if (isObject(raw.result) && raw.result.structuredContent !== undefined && /\d{16}/.test(text)) {
    const exact = parseExact(text) as { result: JsonObject };
    raw.result.structuredContent = exact.result.structuredContent;
  }
  dropNulls(raw);
  try {
    return parseJSONRPCMessage(raw);
  } catch {
    return refuse("is not valid JSON-RPC: it needs an object as its result, or an error");
  }
}

export function failedReply(id: RequestId, message: string): JSONRPCMessage {
  return { jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message } };
}

/** Many servers write an absent field as `null`, which the SDK's schemas refuse. */
function dropNulls(value: unknown): void {
  if (Array.isArray(value)) value.forEach(dropNulls);
  if (!isObject(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    if (inner === null) delete value[key];
    else if (!DATA.has(key)) dropNulls(inner);
  }
}
