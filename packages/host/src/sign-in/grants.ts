// The ways to get a token. The SDK does the discovery, registration, PKCE and checks.
import { abortable } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import { isObject, parseJson } from "@larkspur/platform/json";
import { proxiedFetch } from "@larkspur/platform/proxy";
import {
  auth,
  computeScopeUnion,
  type FetchLike,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import { webUrl } from "../browser.ts";
import type { OAuthSettings } from "../entry.ts";
import { hideSecrets } from "../secrets.ts";
import { listenForCallback, USUAL_REDIRECT } from "./callback.ts";
import { CannotRefresh, Provider } from "./provider.ts";
import type { SignIn } from "./store.ts";

const REQUEST_SECONDS = 30;
const BROWSER_MINUTES = 5;

/** What a server's `WWW-Authenticate` header says about the token that it wants. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
  /** The token is good, but its scope is too narrow for this request. */
  insufficientScope?: boolean;
}

export interface TokenRequest extends Challenge {
  serverUrl: URL;
  settings: OAuthSettings;
  earlier: SignIn[];
}

export type Grant = Omit<SignIn, "account">;

/**
 * The `fetch` for requests to the issuer. It sends none of the server's own headers, since the
 * issuer is another party.
 */
const issuerFetch =
  ({ privateSecrets }: OAuthSettings): FetchLike =>
  async (url, init) => {
    hideSecrets(
      [new Headers(init?.headers).get("authorization")?.replace(/^\S+ /, "")],
      privateSecrets,
    );
    const response = await proxiedFetch(url, {
      ...init,
      signal: AbortSignal.timeout(REQUEST_SECONDS * 1000),
    });
    const body = response.ok && parseJson(await response.clone().text());
    if (!isObject(body)) return response;
    // `null` fields are dropped, because the SDK would refuse them with an error that quotes the
    // whole reply, tokens included.
    const fields = Object.entries(body).filter(([, value]) => value !== null);
    hideSecrets(
      fields.flatMap(([name, value]) => (/_(token|secret)$/.test(name) ? String(value) : [])),
      privateSecrets,
    );
    return Response.json(Object.fromEntries(fields), { status: response.status });
  };

/**
 * Gets a token with a refresh token or the client's credentials. On failure it returns the reason,
 * which may be "".
 */
export async function tokenWithoutUser(request: TokenRequest): Promise<Grant | string> {
  const isMachine = request.settings.grant === "client_credentials";
  const redirectUrl = isMachine ? undefined : USUAL_REDIRECT;
  const provider = new Provider({ ...request, redirectUrl, purpose: "refresh" });
  const scope = isMachine ? scopeFor(request) : request.earlier[0]?.scope;
  let status = 0;
  const recordingStatus: FetchLike = async (url, init) => {
    const response = await issuerFetch(request.settings)(url, init);
    if (init?.method === "POST") status = response.status;
    return response;
  };
  await auth(provider, { ...request, scope, fetchFn: recordingStatus }).catch((error) => {
    // Issuers refuse an expired refresh token with many codes besides `invalid_grant`.
    if (!isMachine && status >= 400) provider.warning ||= messageOf(error);
    else if (!(error instanceof CannotRefresh)) throw error;
  });
  if (!isMachine && (status >= 500 || status === 429))
    throw new Error(`its issuer answered HTTP ${status}. Your sign-in is kept, so try again later`);
  return provider.result ? { ...provider.result, scope } : provider.warning;
}

/** Gets a token with the authorization code grant, in the user's browser. */
export async function tokenFromBrowser(
  request: TokenRequest,
  { show, signal }: { show: (url: URL) => void; signal: AbortSignal },
): Promise<Grant> {
  const callback = await listenForCallback(request.settings.callbackPort);
  try {
    const purpose = request.insufficientScope ? "widen" : "new";
    const provider = new Provider({
      ...request,
      redirectUrl: callback.url,
      state: callback.state,
      purpose,
    });
    const options = {
      ...request,
      scope: scopeFor(request),
      fetchFn: issuerFetch(request.settings),
    };
    await auth(provider, options);
    const page = webUrl(provider.authorizationUrl ?? "");
    if (!page) throw new Error("its sign-in page is no http or https URL, so it was not opened");
    show(page);

    const timeout = AbortSignal.timeout(BROWSER_MINUTES * 60_000);
    const answer = await abortable(AbortSignal.any([signal, timeout]), callback.visited).catch(
      (error) => {
        throw timeout.aborted
          ? new Error(`nobody signed in within ${BROWSER_MINUTES} minutes`)
          : error;
      },
    );
    const [authorizationCode, iss] = ["code", "iss"].map((name) => answer.get(name) ?? undefined);
    if (!authorizationCode) throw refusalIn(answer, iss, provider);
    await auth(provider, { ...options, authorizationCode, iss });
    if (!provider.result) throw new Error("the issuer gave no token");
    return { ...provider.result, scope: page.searchParams.get("scope") ?? undefined };
  } finally {
    callback.close();
  }
}

/**
 * The scope to ask for. One in the config replaces the server's suggestion. A request for a wider
 * scope keeps all that was granted before.
 */
function scopeFor({
  settings,
  scope,
  insufficientScope,
  earlier: [last],
}: TokenRequest): string | undefined {
  return insufficientScope
    ? computeScopeUnion(last?.scope, last?.tokens.scope, scope)
    : (settings.scope ?? scope);
}

/**
 * The error for a refused sign-in. Its text is shown only after a check that it came from the
 * expected issuer.
 */
function refusalIn(answer: URLSearchParams, iss: string | undefined, provider: Provider): Error {
  const metadata = provider.discoveryState()?.authorizationServerMetadata;
  validateAuthorizationResponseIssuer({
    iss,
    expectedIssuer: metadata?.issuer,
    issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
  });
  const words = ["error", "error_description"].flatMap((name) => answer.get(name) ?? []);
  return new Error(`the issuer refused (${words.join(": ") || "it gave no reason"})`);
}
