// The `fetch` for requests to an issuer. It mends the harmless slips in a reply, and refuses one that is
// still malformed in plain words. The SDK would list its schema's errors, or quote the tokens.
import { isObject, type JsonObject, parseJson } from "@larkspur/platform/json";
import { proxiedFetch } from "@larkspur/platform/proxy";
import { type FetchLike, specTypeSchemas } from "@modelcontextprotocol/client";
import type { OAuthSettings } from "../entry.ts";
import { hideSecrets } from "../secrets.ts";

const REQUEST_SECONDS = 30;

/** Links and dates, which Larkspur never reads, so that none can fail a sign-in. */
const UNREAD = /_(uri|documentation|at)$/;

interface Kind {
  noun: string;
  schema: keyof typeof specTypeSchemas;
  /** The fields that the SDK requires, and that a sign-in can do without. */
  defaults: JsonObject;
}

/** It sends none of the server's own headers, since the issuer is another party. */
export function issuerFetch({ privateSecrets }: OAuthSettings): FetchLike {
  return async (url, init) => {
    hideSecrets(
      [new Headers(init?.headers).get("authorization")?.replace(/^\S+ /, "")],
      privateSecrets,
    );
    const response = await proxiedFetch(url, {
      ...init,
      signal: AbortSignal.timeout(REQUEST_SECONDS * 1000),
    });
    const isToken = init?.body instanceof URLSearchParams;
    // The SDK follows a redirect, and words any refusal but that of a token well.
    if (!response.ok && (!isToken || response.status < 400)) return response;

    const fields = fieldsIn(await response.text());
    const secrets = Object.entries(fields ?? {}).filter(([name]) => /_(token|secret)$/.test(name));
    hideSecrets(
      secrets.flatMap(([, value]) => (typeof value === "string" ? value : [])),
      privateSecrets,
    );
    // GitHub, for one, refuses a token with the status 200.
    if (!response.ok || (isToken && fields?.error && !fields.access_token))
      return refusal(response.status, fields);

    const { noun, schema, defaults } = kindOf(String(url), init?.body, fields);
    if (!fields) throw new Error(`its issuer's ${noun} is not a JSON object`);
    const reply = { ...defaults, ...fields };
    const { issues = [] } = specTypeSchemas[schema]["~standard"].validate(reply);
    const wrong = new Set(issues.map(({ path }) => `"${String(path?.[0])}"`));
    if (wrong.size > 0)
      throw new Error(`its issuer's ${noun} has no valid ${[...wrong].join(" or ")}`);
    return Response.json(reply);
  };
}

function kindOf(url: string, body: RequestInit["body"], fields: JsonObject = {}): Kind {
  if (body instanceof URLSearchParams)
    return { noun: "token reply", schema: "OAuthTokens", defaults: { token_type: "Bearer" } };
  if (typeof body === "string") {
    const defaults = { redirect_uris: JSON.parse(body).redirect_uris };
    return { noun: "registration", schema: "OAuthClientInformationFull", defaults };
  }
  if (fields.resource && !fields.issuer)
    return { noun: "metadata", schema: "OAuthProtectedResourceMetadata", defaults: {} };
  const defaults = {
    response_types_supported: ["code"],
    // These are for OpenID's ID tokens, which Larkspur never checks.
    jwks_uri: url,
    subject_types_supported: [],
    id_token_signing_alg_values_supported: [],
  };
  const isOpenId = url.includes("openid-configuration");
  return {
    noun: "metadata",
    schema: isOpenId ? "OpenIdProviderDiscoveryMetadata" : "OAuthMetadata",
    defaults,
  };
}

/** The fields of a reply in JSON or in a form, without those that are empty. */
function fieldsIn(text: string): JsonObject | undefined {
  const form = new URLSearchParams(text.trim());
  const isForm = form.has("access_token") || form.has("error");
  const body = parseJson(text) ?? (isForm && Object.fromEntries(form));
  if (!isObject(body)) return undefined;

  const isFilled = (value: unknown): boolean => value !== null && value !== "";
  const fields = Object.entries(body)
    .filter(([name, value]) => isFilled(value) && !UNREAD.test(name))
    .map(([name, value]) => {
      if (!Array.isArray(value)) return [name, value];
      const items = value.filter(isFilled);
      return [name, name === "scope" ? items.join(" ") : items];
    });
  return Object.fromEntries(fields);
}

/** The refusal of a token in the form of RFC 6749, whatever form it came in. */
function refusal(status: number, fields: JsonObject = {}): Response {
  const [error, words] = [fields.error, fields.error_description ?? fields.message].map((value) =>
    typeof value === "string" ? value : undefined,
  );
  const unnamed = [`its issuer answered HTTP ${status}`, words].filter(Boolean).join(": ");
  return Response.json(
    { error: error ?? "server_error", error_description: error ? (words ?? error) : unnamed },
    { status: Math.max(status, 400) },
  );
}
