// Decides whether an HTTP request is allowed, and in which role.
import { hash } from "node:crypto";
import { validateHostHeader, validateOriginHeader } from "@modelcontextprotocol/server";
import type { Role } from "../variant.ts";
import type { Issuer } from "./issuer.ts";
import { roleOf, type Tokens } from "./tokens.ts";

export interface Access {
  /** The names by which clients may address the server, and from which web pages may call it. */
  hostnames: string[];
  /** With neither `tokens` nor `issuer`, anyone who can reach the port is allowed. */
  tokens?: Tokens;
  issuer?: Issuer;
  readOnly: boolean;
}

export interface Refusal {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

export interface Admission {
  role: Role;
  /** Tells one caller from another, and holds no token. It is absent if the server asks for none. */
  caller?: string;
}

export async function authorize(
  { host, origin, authorization }: Record<string, string | undefined>,
  { hostnames, tokens, issuer, readOnly }: Access,
): Promise<Admission | Refusal> {
  // Any web page can send requests to a port on this machine, and read the answers if it points its
  // own name here (DNS rebinding). It can't forge the Host and Origin headers.
  for (const check of [
    validateHostHeader(host, hostnames),
    validateOriginHeader(origin, hostnames),
  ]) {
    if (!check.ok) {
      const message = `${check.message}. If that name is yours, start the server with --allowed-host NAME.`;
      return { status: 403, message };
    }
  }

  const admitted = (role: Role, caller?: string): Admission => ({
    role: readOnly ? "read-only" : role,
    caller,
  });
  if (!tokens && !issuer) return admitted("admin");

  const unauthorized = (message: string, ...parameters: string[]): Refusal => {
    if (issuer) parameters.push(`resource_metadata="${issuer.resourceMetadataUrl}"`);
    return {
      status: 401,
      message,
      headers: { "www-authenticate": `Bearer ${parameters.join(", ")}`.trim() },
    };
  };
  const token = authorization?.match(/^Bearer +(\S+)$/i)?.[1];
  if (!token) return unauthorized('Send the header "Authorization: Bearer TOKEN".');

  const role = tokens && roleOf(token, tokens);
  const holder = `token ${hash("sha256", token)}`;
  if (role) return admitted(role, holder);
  const verdict = (await issuer?.verify(token)) ?? {
    invalid: "That token is not in the server's tokens file.",
  };
  // A user who has signed in stays the same caller when their token is renewed.
  if ("role" in verdict)
    return admitted(verdict.role, verdict.subject ? `user ${verdict.subject}` : holder);
  // When the issuer is down, a 401 would send the user to sign in again, which can't help.
  if ("unavailable" in verdict) return { status: 503, message: verdict.unavailable };
  return unauthorized(verdict.invalid, 'error="invalid_token"');
}
