// The `fetch` for requests to an issuer. It mends the harmless slips in a reply, and refuses one that is
// still malformed in plain words. The SDK would list its schema's errors, or quote the tokens.
import { isObject, type JsonObject, parseJson } from "@larkspur/platform/json";
import { proxiedFetch } from "@larkspur/platform/proxy";
import { type FetchLike, specTypeSchemas } from "@modelcontextprotocol/client";
import type { OAuthSettings } from "../entry.ts";
import { hideSecrets } from "../secrets.ts";

const REQUEST_SECONDS = 30;

/** The secrets in a request for a token, which the issuer's refusal may quote. */
const SENT_SECRET = /^code(_verifier)?$|_(token|secret)$/;

interface Kind {
  noun: string;
  schema: keyof typeof specTypeSchemas;
  /** The fields that the SDK requires, and that a sign-in can do without. */
  defaults: JsonObject;
}

/** It sends none of the server's own headers, since the issuer is another party. */
export function issuerFetch({ privateSecrets }: OAuthSettings): FetchLike {
  return async (url, init) => {
    const form = init?.body instanceof URLSearchParams ? init.body : undefined;
    const sent = [...(form ?? [])].flatMap(([name, value]) =>
      // A form escapes more characters than a URL does.
      SENT_SECRET.test(name) ? [value, String(new URLSearchParams({ "": value })).slice(1)] : [],
    );
    const credentials = new Headers(init?.headers).get("authorization")?.replace(/^\S+ /, "");
    hideSecrets([credentials, ...sent], privateSecrets);
    const response = await proxiedFetch(url, {
      ...init,
      signal: AbortSignal.timeout(REQUEST_SECONDS * 1000),
    });
    const location = response.headers.get("location");
    // The SDK follows a redirect only within the issuer's origin, and otherwise shows its body.
    if (form && location && response.status >= 300 && response.status < 400) {
      const error_description = "its issuer redirects to another host, which is sent nothing";
      return Response.json(
        { error: "server_error", error_description },
        { status: response.status, headers: { location } },
      );
    }
    // The SDK words any refusal but that of a token well.
    if (!response.ok && !form) return response;

    const fields = fieldsIn(await response.text());
    const secrets = Object.entries(fields ?? {}).filter(([name]) => /_(token|secret)$/.test(name));
    hideSecrets(
      secrets.flatMap(([, value]) => (typeof value === "string" ? value : [])),
      privateSecrets,
    );
    // GitHub, for one, refuses a token with the status 200.
    if (!response.ok || (form && fields?.error && !fields.access_token))
      return refusal(response.status, fields);

    const { noun, schema, defaults } = kindOf(String(url), init?.body, fields);
    if (!fields) throw new Error(`its issuer's ${noun} is not a JSON object`);
    // A malformed field is left out, so only one that a sign-in needs can fail it.
    const malformed = faultsIn({ ...defaults, ...fields }, schema);
    const kept = Object.entries(fields).filter(([name]) => !malformed.has(name));
    const reply = { ...defaults, ...Object.fromEntries(kept) };
    const lacking = [...faultsIn(reply, schema)].map((name) => `"${name}"`);
    if (lacking.length > 0)
      throw new Error(`its issuer's ${noun} has no valid ${lacking.join(" or ")}`);
    return Response.json(reply);
  };
}

/** The names of the fields that are missing or malformed. */
function faultsIn(reply: JsonObject, schema: Kind["schema"]): Set<string> {
  const { issues = [] } = specTypeSchemas[schema]["~standard"].validate(reply);
  return new Set(issues.map(({ path }) => String(path?.[0])));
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
    .filter(([, value]) => isFilled(value))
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
