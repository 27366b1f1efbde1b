// This answer checks the claims itself, and leaves the header and the challenge to the SDK. It is
// one function from a web Request to a Response.
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  type AuthInfo,
  createMcpHandler,
  getOAuthProtectedResourceMetadataUrl,
  McpServer,
  OAuthError,
  OAuthErrorCode,
  requireBearerAuth,
} from "@modelcontextprotocol/server";
import { compactVerify, createRemoteJWKSet, decodeJwt, type JWTPayload } from "jose";

const { PORT, ISSUER = "", RESOURCE = "" } = process.env;
const keys = createRemoteJWKSet(new URL(`${ISSUER}/jwks`));

/** The SDK refuses a token whose `expiresAt` is missing or past. */
async function verifyAccessToken(token: string): Promise<AuthInfo> {
  const {
    iss,
    aud,
    exp,
    sub = "",
  } = await compactVerify(token, keys).then(
    () => decodeJwt(token),
    (): JWTPayload => ({}),
  );
  if (iss !== ISSUER || ![aud].flat().includes(RESOURCE))
    throw new OAuthError(OAuthErrorCode.InvalidToken, "This token is not for this server.");
  return { token, clientId: sub, scopes: [], expiresAt: exp };
}

const resourceMetadataUrl = getOAuthProtectedResourceMetadataUrl(new URL(RESOURCE));
const guard = requireBearerAuth({ verifier: { verifyAccessToken }, resourceMetadataUrl });

const mcp = createMcpHandler(() => {
  const server = new McpServer({ name: "payroll", version: "1.0.0" });
  server.registerTool("next_payday", {}, () => ({
    content: [{ type: "text", text: "On Friday" }],
  }));
  return server;
});

async function answer(request: Request): Promise<Response> {
  if (new URL(request.url).pathname === new URL(resourceMetadataUrl).pathname)
    return Response.json({ resource: RESOURCE, authorization_servers: [ISSUER] });
  const authInfo = await guard(request);
  return authInfo instanceof Response ? authInfo : mcp.fetch(request, { authInfo });
}

createServer(toNodeHandler({ fetch: answer })).listen(Number(PORT), "127.0.0.1");
