// An issuer that strays from the RFCs in the ways that a test asks for, and a server that takes its
// tokens. `oidc-provider` would prevent that.
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { serveLoopback } from "../loopback.ts";

type Json = Record<string, unknown>;

/** Turns a right reply into the one that is sent: fields as JSON or a form, plain text, or a whole response. */
type Change = (
  right: Json,
  request?: URLSearchParams,
) => Json | URLSearchParams | string | Response;

/** In a name, `ORIGIN` stands for the stand-in's own. A test may change these as it goes. */
export interface Slips {
  /** The issuer as the server names it. */
  named?: string;
  /** The issuer as its metadata names it. */
  claimed?: string;
  /** The issuer as the redirect names it. */
  iss?: string;
  metadata?: Change;
  registration?: Change;
  token?: Change;
}

export interface StrayingIssuer {
  origin: string;
  url: string;
  /** What the issuer has been asked for: `register`, `authorize`, or a grant's type. */
  asked: string[];
  /** Makes the server refuse the access token that it has taken so far. */
  expire: () => void;
}

export async function serveStrayingIssuer(slips: Slips = {}): Promise<StrayingIssuer> {
  const asked: string[] = [];
  // A refresh token works once.
  let valid: { access_token?: string; refresh_token?: string } = {};
  const spell = (name = "ORIGIN"): string => name.replace("ORIGIN", origin);

  async function answer(request: IncomingMessage): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url ?? "", origin);
    const body = await text(request);
    if (pathname.startsWith("/.well-known/oauth-protected-resource"))
      return reply({ resource: `${origin}/mcp`, authorization_servers: [spell(slips.named)] });
    if (pathname.startsWith("/.well-known/oauth-authorization-server")) {
      const metadata = {
        issuer: spell(slips.claimed),
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ["code"],
      };
      return reply(metadata, slips.metadata);
    }
    if (pathname === "/register") {
      asked.push("register");
      return reply({ ...JSON.parse(body), client_id: "registered" }, slips.registration);
    }
    if (pathname === "/authorize") {
      asked.push("authorize");
      const back = new URL(searchParams.get("redirect_uri") ?? "");
      back.searchParams.set("code", "a-code");
      back.searchParams.set("state", searchParams.get("state") ?? "");
      if (slips.iss) back.searchParams.set("iss", spell(slips.iss));
      return Response.redirect(back);
    }
    if (pathname === "/token") {
      const form = new URLSearchParams(body);
      asked.push(form.get("grant_type") ?? "");
      if (form.has("refresh_token") && form.get("refresh_token") !== valid.refresh_token)
        return Response.json({ error: "invalid_grant" }, { status: 400 });
      valid = { access_token: `hush-a${asked.length}`, refresh_token: `hush-r${asked.length}` };
      return reply({ ...valid, token_type: "Bearer" }, slips.token, form);
    }
    if (pathname !== "/mcp" || request.method !== "POST") return new Response("", { status: 404 });
    const isLetIn = request.headers.authorization === `Bearer ${valid.access_token}`;
    return isLetIn ? mcpReply(JSON.parse(body)) : new Response("", { status: 401 });
  }

  const origin = await serveLoopback(async (request, response) => {
    const answered = await answer(request);
    response.writeHead(answered.status, [...answered.headers].flat()).end(await answered.text());
  });
  const expire = (): void => void delete valid.access_token;
  return { origin, url: `${origin}/mcp`, asked, expire };
}

function reply(right: Json, change: Change = (same) => same, request?: URLSearchParams): Response {
  const sent = change(right, request);
  if (sent instanceof Response) return sent;
  return typeof sent === "string" || sent instanceof URLSearchParams
    ? new Response(sent)
    : Response.json(sent);
}

/** A server of the older protocol, with one tool, `greet`. */
function mcpReply({ id, method, params }: Json): Response {
  if (id === undefined) return new Response("", { status: 202 });
  const results: Json = {
    initialize: {
      protocolVersion: Object(params).protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "guarded", version: "1" },
    },
    "tools/list": { tools: [{ name: "greet", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "Hello." }] },
  };
  const result = results[String(method)];
  const error = result ? undefined : { code: -32601, message: "Method not found" };
  return Response.json({ jsonrpc: "2.0", id, result, error });
}
