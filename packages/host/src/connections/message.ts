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

/**
 * Fields that hold data, in which `null` is a value. `tools` is among them because a lock holds the
 * hash of each definition as it came.
 */
const DATA_FIELDS = new Set(["structuredContent", "data", "tools", "requestedSchema", "_meta"]);

/** A result with one of these fields is shown and compared, so a server's own fields stay whole in it. */
const SHOWN_FIELDS =
  "content structuredContent contents messages resources resourceTemplates prompts".split(" ");

/** The fields that the protocol defines in such a result, at any depth. */
const PROTOCOL_FIELDS = new Set([
  ...SHOWN_FIELDS,
  ...`_meta annotations arguments audience blob cacheScope data description icons isError
    lastModified mimeType name nextCursor priority required resource resultType role size sizes src
    text theme title ttlMs type uri uriTemplate`.split(/\s+/),
]);

/**
 * Returns `undefined` for text that is not a message. An unusable reply becomes an error reply,
 * since its request would otherwise wait until its deadline.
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
  const { result } = raw;
  const isShown = isObject(result) && SHOWN_FIELDS.some((field) => field in result);
  dropNulls(raw, (field, depth) => depth === 0 || !isShown || PROTOCOL_FIELDS.has(field));
  try {
    const message = parseJSONRPCMessage(raw);
    // The SDK's copy of a result lacks any key named `__proto__`.
    return "result" in message && isObject(result) ? { ...message, result } : message;
  } catch {
    return refuse("is not valid JSON-RPC: it needs an object as its result, or an error");
  }
}

export function failedReply(id: RequestId, message: string): JSONRPCMessage {
  return { jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message } };
}

/** Many servers write an absent field as `null`, which the SDK's schemas refuse. */
function dropNulls(
  value: unknown,
  appliesTo: (field: string, depth: number) => boolean,
  depth = 0,
): void {
  if (Array.isArray(value)) for (const item of value) dropNulls(item, appliesTo, depth);
  if (!isObject(value)) return;
  for (const [field, inner] of Object.entries(value)) {
    if (!appliesTo(field, depth)) continue;
    if (inner === null) delete value[field];
    else if (!DATA_FIELDS.has(field)) dropNulls(inner, appliesTo, depth + 1);
  }
}
