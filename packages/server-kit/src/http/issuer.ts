// `--issuer`: the server as an OAuth resource server. It issues nothing, and only checks JWTs.
import { codeOf, messageOf, UsageError } from "@larkspur/platform/errors";
import { isLoopback } from "@larkspur/platform/network";
import { proxiedFetch } from "@larkspur/platform/proxy";
import { getOAuthProtectedResourceMetadataUrl } from "@modelcontextprotocol/server";
import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import * as z from "zod";
import { warn } from "../log.ts";
import type { Role } from "../variant.ts";

const WRITE_SCOPE = "mcp:write";

const metadataSchema = z.object({ issuer: z.string(), jwks_uri: z.url() });

type Verdict = { role: Role; subject?: string } | { invalid: string } | { unavailable: string };

export class Issuer {
  /** The metadata that tells a client where to sign in (RFC 9728), and the URL that serves it. */
  readonly resourceMetadata: object;
  readonly resourceMetadataUrl: string;

  readonly #issuer: string;
  readonly #resource: string;
  #found: Promise<{ issuer: string; keys: JWTVerifyGetKey }> | undefined;

  /** `issuer` and `resource` must match a token's claims exactly as they are written. */
  constructor(issuer: string, resource: string) {
    requireSecure(issuer, "--issuer");
    this.resourceMetadataUrl = getOAuthProtectedResourceMetadataUrl(
      requireSecure(resource, "--resource"),
    );
    [this.#issuer, this.#resource] = [issuer, resource];
    this.resourceMetadata = {
      resource,
      authorization_servers: [issuer],
      // Reading needs no scope, but `mcp:read` is listed because issuers give no token without one.
      scopes_supported: ["mcp:read", WRITE_SCOPE],
      bearer_methods_supported: ["header"],
    };
  }

  async verify(token: string): Promise<Verdict> {
    try {
      // The issuer is first contacted here, so that the server can start while the issuer is down.
      this.#found ??= this.#discover().catch((error) => {
        this.#found = undefined;
        throw error;
      });
      const { issuer, keys } = await this.#found;
      const rules = { issuer, audience: this.#resource, requiredClaims: ["exp"] };
      const { payload } = await jwtVerify(token, keys, rules);
      // Microsoft's and Okta's tokens name the scope claim `scp`.
      const scopes = [payload.scope ?? payload.scp].flat().join(" ").split(" ");
      return { role: scopes.includes(WRITE_SCOPE) ? "admin" : "read-only", subject: payload.sub };
    } catch (error) {
      const isIssuers = /^ERR_(JOSE_GENERIC|JWKS_TIMEOUT|JWKS_INVALID)$/.test(codeOf(error) ?? "");
      if (error instanceof errors.JOSEError && !isIssuers)
        return { invalid: `That token is refused: ${error.message}.` };
      warn(`Can't get the keys of ${this.#issuer}: ${codeOf(error) ?? messageOf(error)}.`);
      return { unavailable: "The server can't check tokens now. Its log says why." };
    }
  }

  async #discover(): Promise<{ issuer: string; keys: JWTVerifyGetKey }> {
    const { origin, pathname } = new URL(this.#issuer);
    const path = pathname.replace(/\/$/, "");
    for (const place of [
      `${path}/.well-known/openid-configuration`,
      `/.well-known/oauth-authorization-server${path}`,
    ]) {
      const response = await proxiedFetch(origin + place, { signal: AbortSignal.timeout(10_000) });
      const { data } = metadataSchema.safeParse(await response.json().catch(() => undefined));
      if (!data) continue;
      if (![data.issuer, `${data.issuer}/`].includes(this.#issuer))
        throw new Error(`it calls itself ${data.issuer}, so give --issuer exactly that`);
      const keys = createRemoteJWKSet(requireSecure(data.jwks_uri, "its jwks_uri"), {
        [customFetch]: proxiedFetch,
      });
      return { issuer: data.issuer, keys };
    }
    throw new Error("it publishes no metadata with a jwks_uri. Check --issuer");
  }
}

/** Refuses plain HTTP to another machine, where an attacker could swap signing keys or read tokens. */
function requireSecure(text: string, name: string): URL {
  const url = /[\s"#]/.test(text) ? null : URL.parse(text);
  const isSecure =
    url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url.hostname));
  if (url && isSecure && !url.username && !url.password) return url;
  throw new UsageError(
    `${name} must be an https:// URL with no password or fragment. Only loopback may use http://.`,
  );
}
