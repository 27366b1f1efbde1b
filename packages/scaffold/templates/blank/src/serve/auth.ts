// Makes the server an OAuth resource server. It issues no tokens, and only checks an issuer's JWTs.
import {
  type AuthInfo,
  getOAuthProtectedResourceMetadataUrl,
  OAuthError,
  OAuthErrorCode,
  type OAuthMetadata,
  oauthMetadataResponse,
  requireBearerAuth,
} from "@modelcontextprotocol/server";
import { createRemoteJWKSet, errors, jwtVerify } from "jose";
import { fail, secure } from "./options.ts";

/** The scopes that clients are told to ask the issuer for. */
const SCOPES = ["mcp:read", "mcp:write"];

export interface Auth {
  /** Answers a request for the metadata that tells a client where to sign in. */
  metadata(request: Request): Response | undefined;
  /** Gives the caller of a request, or the response that refuses it. */
  check(request: Request): Promise<AuthInfo | Response>;
}

export async function createAuth(issuer: string, resource: string): Promise<Auth> {
  const resourceServerUrl = new URL(resource);
  const oauthMetadata = await discover(issuer);
  const keys = createRemoteJWKSet(new URL(secure(`${oauthMetadata.jwks_uri}`, "The jwks_uri")));

  async function verifyAccessToken(token: string): Promise<AuthInfo> {
    const { payload } = await jwtVerify(token, keys, {
      issuer: oauthMetadata.issuer,
      // Without this, a token that was issued for any other service would work here too.
      audience: [resource, resourceServerUrl.href],
      requiredClaims: ["exp"],
    }).catch(refuse);
    return {
      // Tools are not given the token, so that none can log it or pass it on.
      token: "",
      clientId: String(payload.client_id ?? payload.azp ?? ""),
      // Some issuers name the scope claim `scp`, and some make it a list.
      scopes: [payload.scope ?? payload.scp].flat().join(" ").split(" ").filter(Boolean),
      expiresAt: payload.exp,
      // The SDK reads `sub` to keep each task to the user who started it.
      extra: { sub: payload.sub },
    };
  }

  const documents = { oauthMetadata, resourceServerUrl, scopesSupported: SCOPES };
  return {
    metadata: (request) => oauthMetadataResponse(request, documents),
    check: requireBearerAuth({
      verifier: { verifyAccessToken },
      resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(resourceServerUrl),
    }),
  };
}

/** A bad token gets 401. If the keys can't be fetched it is 500, as a new sign-in would not help. */
function refuse(error: Error): never {
  if (error instanceof errors.JOSEError && !/GENERIC|JWKS_(TIMEOUT|INVALID)/.test(error.code)) {
    throw new OAuthError(OAuthErrorCode.InvalidToken, error.message);
  }
  console.error(`Can't get the issuer's keys: ${error.message}`);
  throw new OAuthError(OAuthErrorCode.ServerError, "The server can't check tokens now.");
}

/** Fetches the issuer's metadata, from where OpenID Connect keeps it or else where OAuth does. */
async function discover(issuer: string): Promise<OAuthMetadata> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, "");
  for (const url of [
    `${origin}${path}/.well-known/openid-configuration`,
    `${origin}/.well-known/oauth-authorization-server${path}`,
  ]) {
    const response = await fetch(url, { signal: AbortSignal.timeout(10_000) }).catch((error) =>
      fail(`Can't reach ${origin} (${error.cause?.code ?? error.message}). Check --issuer.`),
    );
    const metadata = (await response.json().catch(() => null)) as OAuthMetadata | null;
    if (!metadata?.jwks_uri) continue;
    if ([origin + path, `${origin}${path}/`].includes(metadata.issuer)) return metadata;
    fail(`The issuer calls itself ${JSON.stringify(metadata.issuer)}. Give --issuer that URL.`);
  }
  fail(`${origin}${path} publishes no OAuth metadata with a jwks_uri. Check --issuer.`);
}
