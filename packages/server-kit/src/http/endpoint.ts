// MCP over HTTP for one role. It is stateless: each request gets a new server, so any replica can
// answer any request.
import {
  type AuthInfo,
  createMcpHandler,
  type McpServer,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { warn } from "../log.ts";
import { watchedHandler } from "../subscriptions/http.ts";
import type { FilesOf, Role, V1Server, Variant } from "../variant.ts";

export interface Endpoint {
  /** `authInfo.clientId` names the caller, and the SDK ties each task to it. */
  fetch(request: Request, authInfo?: AuthInfo): Promise<Response>;
  /** Ends the streams that are open, and the calls that are under way. */
  close(): Promise<void>;
}

const onerror = (error: Error): void => warn(error.message);

export function openEndpoint<Deps>(
  variant: Variant<Deps>,
  deps: Deps,
  role: Role,
  filesOf?: FilesOf<Deps>,
): Endpoint {
  if (!("createV1Server" in variant)) {
    const createServer = (): McpServer | Server => variant.createServer(deps, role);
    if (filesOf) {
      const { fetch, close } = watchedHandler({
        createServer,
        filesOf: (uri) => filesOf(deps, uri),
      });
      return {
        fetch: (request, authInfo) => fetch(copyOf(request), request.signal, authInfo),
        close,
      };
    }
    const { fetch, close } = createMcpHandler(createServer, { onerror });
    return { fetch: (request, authInfo) => fetch(copyOf(request), { authInfo }), close };
  }
  return {
    fetch: (request) => answerOnV1(variant.createV1Server(deps, role), copyOf(request)),
    close: async () => {},
  };
}

/** Hono's request only stands in for Node's own, which a tool may expect. */
function copyOf({ url, method, headers, body, signal }: Request): Request {
  return new Request(url, { method, headers, body, signal, duplex: "half" });
}

/** Serves a server of SDK version 1. `createMcpHandler` refuses one, but the transport takes it. */
async function answerOnV1(server: V1Server, request: Request): Promise<Response> {
  // A GET opens a stream for notifications, and a server that lives for one request sends none.
  if (request.method !== "POST") {
    return new Response(null, { status: 405, headers: { allow: "POST" } });
  }
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request);
  } finally {
    await server.close();
  }
}
