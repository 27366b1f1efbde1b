// The ways to get a token. The SDK does the discovery, registration and PKCE.
import { abortable } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import { auth, computeScopeUnion, type FetchLike } from "@modelcontextprotocol/client";
import { webUrl } from "../browser.ts";
import type { OAuthSettings } from "../entry.ts";
import { listenForCallback, USUAL_REDIRECT } from "./callback.ts";
import { issuerFetch } from "./issuer-fetch.ts";
import { CannotRefresh, Provider } from "./provider.ts";
import type { SignIn } from "./store.ts";

const BROWSER_MINUTES = 5;

/** `Provider` checks the issuer's name in place of the SDK, which refuses even a trailing slash. */
const OWN_ISSUER_CHECK = { skipIssuerMetadataValidation: true };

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
  const options = { ...request, ...OWN_ISSUER_CHECK, scope, fetchFn: recordingStatus };
  await auth(provider, options).catch((error) => {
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
      ...OWN_ISSUER_CHECK,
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
    // Even a refusal is shown only if it came from the expected issuer.
    const iss = provider.issuerOfRedirect(answer.get("iss") ?? undefined);
    const authorizationCode = answer.get("code");
    if (!authorizationCode) throw refusalIn(answer);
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

function refusalIn(answer: URLSearchParams): Error {
  const words = ["error", "error_description"].flatMap((name) => answer.get(name) ?? []);
  return new Error(`the issuer refused (${words.join(": ") || "it gave no reason"})`);
}
