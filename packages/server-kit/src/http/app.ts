// The HTTP routes: MCP at `/mcp`, a health check, and the OAuth metadata.
import { messageOf } from "@larkspur/platform/errors";
import { isOverLimit } from "@larkspur/platform/http-server";
import { Hono } from "hono";
import { warn } from "../log.ts";
import type { Role } from "../variant.ts";
import type { Endpoint } from "./endpoint.ts";
import { type Access, type Admission, authorize, type Refusal } from "./guards.ts";

const MAX_BODY_MEGABYTES = 4;

type App = Hono<{ Variables: Admission }>;

export function createApp(
  access: Access,
  endpoints: Record<Role, Endpoint>,
  isStopping: () => boolean,
): App {
  const app: App = new Hono({ strict: false });
  app.use(async (_c, next) =>
    isStopping()
      ? refuse({
          status: 503,
          message: "The server is stopping. Try again.",
          headers: { connection: "close" },
        })
      : next(),
  );
  // A load balancer calls the health check by IP address and with no token, so neither is checked.
  app.all("/health", (c) => c.json({ status: "ok" }));
  const { issuer } = access;
  if (issuer)
    app.get("/.well-known/oauth-protected-resource/*", (c) => c.json(issuer.resourceMetadata));

  app.all(
    "/mcp",
    async (c, next) => {
      const verdict = await authorize(c.req.header(), access);
      if ("status" in verdict) return refuse(verdict);
      c.set("role", verdict.role);
      c.set("caller", verdict.caller);
      return next();
    },
    async (c, next) => {
      if (!(await isOverLimit(c.req.raw, MAX_BODY_MEGABYTES * 2 ** 20))) return next();
      const message = `The request is larger than the limit of ${MAX_BODY_MEGABYTES} MB. Send less at once.`;
      return refuse({ status: 413, message });
    },
    (c) => {
      // The token is removed from the request, so that neither the SDK nor a tool can log it.
      c.req.raw.headers.delete("authorization");
      const { role, caller } = c.var;
      const authInfo = caller ? { clientId: caller, token: "", scopes: [] } : undefined;
      return endpoints[role].fetch(c.req.raw, authInfo);
    },
  );

  app.notFound(() => refuse({ status: 404, message: "Nothing is here. MCP is at /mcp." }));
  app.onError((error) => {
    warn(messageOf(error));
    return refuse({ status: 500, message: "The server failed. Its log says why." });
  });
  return app;
}

function refuse({ status, message, headers }: Refusal): Response {
  return Response.json(
    { jsonrpc: "2.0", id: null, error: { code: -32000, message } },
    { status, headers },
  );
}
