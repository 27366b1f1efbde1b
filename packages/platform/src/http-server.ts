// Puts a web-standard `fetch` handler, such as a Hono app's, on Node's HTTP server.
import { createServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";

/**
 * How long an idle connection stays open. A proxy must be the one to close it, and many wait 60 s.
 * With Node's 5 s, a busy server would close it on a request that it has not read yet.
 */
const keepAliveTimeout = 65_000;

export function createHttpServer(fetch: Parameters<typeof getRequestListener>[0]): Server {
  const listener = getRequestListener(fetch, {
    // The MCP SDK needs Node's own Request and Response, which Hono would replace.
    overrideGlobalObjects: false,
    // Hono would hang up on a caller who is still sending, and who may then miss the refusal.
    autoCleanupIncoming: false,
  });
  // The rest of a refused body is thrown away, or the next request on its connection would fail.
  // Node's `requestTimeout` ends a body that never does.
  return createServer({ keepAliveTimeout }, listener).on("request", (request, response) =>
    response.on("finish", () => request.removeAllListeners("data").resume()),
  );
}

/**
 * Whether a request's body is over a limit. Hono's `bodyLimit` is not used, because it fails on
 * every chunked request unless Hono replaces Node's Request.
 */
export async function isOverLimit(request: Request, bytes: number): Promise<boolean> {
  const { headers } = request;
  if (!headers.has("transfer-encoding")) return Number(headers.get("content-length")) > bytes;
  let size = 0;
  // A cancel of the copy would wait for the original, which nobody reads after a refusal.
  for await (const chunk of request.clone().body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > bytes) return true;
  }
  return false;
}
