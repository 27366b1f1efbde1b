// A real OAuth issuer on loopback, for tests and for the course. It signs in anyone who asks.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type CryptoKey, exportJWK, generateKeyPair } from "jose";
import Provider, { type ClientMetadata } from "oidc-provider";

const SCOPES = ["mcp:read", "mcp:write"];

const PAGE = `<!doctype html><title>Sign in</title><h1>A practice sign-in</h1>
<p><a href="?as=admin">Sign in as an admin</a><p><a href="?as=reader">Sign in as a reader</a><p><a href="?as=nobody">Refuse</a>`;

export interface RunningIssuer {
  url: string;
  provider: Provider;
  /** The signing key, for a test that makes tokens of its own. */
  privateKey: CryptoKey;
  close: () => void;
}

export async function startIssuer({
  port = 0,
  clients = [] as ClientMetadata[],
} = {}): Promise<RunningIssuer> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });

  const provider = new Provider(url, {
    clients,
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: [randomUUID()] },
    scopes: ["openid", "offline_access", ...SCOPES],
    ttl: {
      AccessToken: 600,
      ClientCredentials: 600,
      Grant: 86_400,
      Interaction: 600,
      RefreshToken: 86_400,
      Session: 600,
    },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    // A refresh token works once, and a second use ends the whole sign-in.
    rotateRefreshToken: true,
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_context, audience) => ({
          audience,
          scope: SCOPES.join(" "),
          accessTokenFormat: "jwt",
        }),
      },
    },
  });
  const answer = provider.callback();
  server.on("request", (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return void answer(request, response);
    askUser(provider, request, response).catch(() =>
      response.writeHead(400).end("Start the sign-in again."),
    );
  });
  return { url, provider, privateKey, close: () => server.close().closeAllConnections() };
}

async function askUser(
  provider: Provider,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const accountId = new URL(request.url ?? "", "http://127.0.0.1").searchParams.get("as");
  if (!accountId) return void response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
  if (accountId === "nobody")
    return provider.interactionFinished(request, response, { error: "access_denied" });

  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
  grant.addOIDCScope(String(params.scope));
  grant.addResourceScope(String(params.resource), SCOPES.join(" "));
  if (accountId !== "admin") grant.rejectResourceScope(String(params.resource), "mcp:write");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}
