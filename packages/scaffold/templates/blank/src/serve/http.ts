// Serves Streamable HTTP. There are no sessions, so any copy of the server can answer any request.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  type McpHttpHandler,
  type McpServerFactory,
  originValidationResponse,
  readRequestBody,
} from "@modelcontextprotocol/server";
import { createAuth } from "./auth.ts";
import { logError } from "./log.ts";
import { fail, type HttpOptions } from "./options.ts";

/** A request with a larger body gets 413. */
const maxRequestBodySize = 4 * 1024 * 1024;

/**
 * How long an idle connection stays open. A proxy must be the one to close it, and many wait 60 s.
 * With Node's 5 s, a busy server would close it on a request that it has not read yet.
 */
const keepAliveTimeout = 65_000;

export type Handler = Pick<McpHttpHandler, "fetch" | "close">;

/** Give your own `mcp` to keep hold of it, as a server must that reports changes to its resources. */
export async function serveHttp(
  factory: McpServerFactory,
  options: HttpOptions,
  mcp: Handler = createMcpHandler(factory, { maxRequestBodySize, onerror: logError }),
): Promise<void> {
  const { port, host, oauth } = options;
  const auth = oauth && (await createAuth(oauth.issuer, oauth.resource));
  const hostnames = localhostAllowedHostnames();
  if (oauth) hostnames.push(new URL(oauth.resource).hostname);

  async function route(request: Request): Promise<Response> {
    if (!server.listening) return new Response("The server is stopping.", { status: 503 });
    const { pathname } = new URL(request.url);
    // A load balancer asks for the health by IP address and with no token, so neither is checked.
    if (pathname === "/health") return Response.json({ status: "ok" });

    // Any web page can send requests to this port, but it can't forge the Host and Origin headers.
    const answer =
      hostHeaderValidationResponse(request, hostnames) ??
      originValidationResponse(request, hostnames) ??
      auth?.metadata(request);
    if (answer) return answer;
    if (!/^\/mcp\/?$/.test(pathname)) return new Response("MCP is at /mcp.", { status: 404 });

    const authInfo = await auth?.check(request);
    if (authInfo instanceof Response) return authInfo;
    // Tools can read the request's headers, and must not find the token there.
    request.headers.delete("authorization");
    const body = await readRequestBody(request, maxRequestBodySize);
    if (body.tooLarge) {
      const advice = `The request is over ${maxRequestBodySize} bytes. Send less at once.`;
      return new Response(advice, { status: 413 });
    }
    // Hono's request only stands in for Node's own, which a tool may expect.
    const { url, method, headers, signal } = request;
    const copy = new Request(url, { method, headers, signal, body: body.text || null });
    return mcp.fetch(copy, { authInfo });
  }

  const server: Server = createHttpServer(route);
  await once(server.listen(port, host), "listening").catch(({ code }) =>
    fail(
      code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop what uses it, or let --http 0 pick a free one.`
        : `Can't listen on ${host}, port ${port} (${code}). Check --host and --http.`,
    ),
  );
  stopOnSignal(server, mcp);
  const name = host.includes(":") ? `[${host}]` : host;
  const bound = (server.address() as AddressInfo).port;
  console.error(`The server is listening on http://${name}:${bound}/mcp`);
}

/** The SDK's `toNodeHandler` is not used, because it hangs up on a large body and loses the 413. */
function createHttpServer(route: (request: Request) => Promise<Response>): Server {
  const listener = getRequestListener(route, {
    // The SDK needs Node's own Request and Response, which Hono would replace.
    overrideGlobalObjects: false,
    // Hono too would hang up on a caller who is still sending, half a second later.
    autoCleanupIncoming: false,
  });
  // The rest of a refused body is thrown away, or the next request on its connection would fail.
  // Node's `requestTimeout` ends a body that never does.
  return createServer({ keepAliveTimeout }, listener).on("request", (request, response) =>
    response.on("finish", () => request.removeAllListeners("data").resume()),
  );
}

/** On SIGTERM or Ctrl-C, finishes the running calls and exits, within the 10 s that Docker allows. */
function stopOnSignal(server: Server, mcp: Handler): void {
  const calls = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    // A subscription never finishes by itself, so it is not waited for. An older one is a GET.
    if (request.headers["mcp-method"] === "subscriptions/listen" || request.method === "GET")
      return;
    const call = new Promise((resolve) => response.on("close", resolve));
    calls.add(call);
    response.on("close", () => calls.delete(call));
  });

  async function stop(): Promise<void> {
    if (!server.listening) return;
    const closed = once(server.close(), "close");
    await Promise.race([Promise.all(calls), delay(8000)]);
    if (calls.size > 0) console.error(`Stopping with unfinished calls: ${calls.size}.`);
    server.closeIdleConnections();
    await Promise.race([mcp.close().then(() => closed), delay(1000)]);
    process.exit(0);
  }
  process.on("SIGTERM", stop).on("SIGINT", stop);
}
