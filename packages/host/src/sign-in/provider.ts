// What the SDK's `auth` reads and writes during one attempt to get a token.
import { parseJson } from "@larkspur/platform/json";
import type {
  OAuthClientInformationMixed,
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import type { OAuthSettings } from "../entry.ts";
import { hideSecrets } from "../secrets.ts";
import { checkMetadata, checkRedirect, type IssuerNames, isSameIssuer } from "./issuer-names.ts";
import type { SignIn } from "./store.ts";

export interface Attempt {
  settings: OAuthSettings;
  /**
   * This account's stored sign-ins. Only one from the issuer that the server names is ever used.
   */
  earlier: SignIn[];
  /** The redirect URL. The client credentials grant has none. */
  redirectUrl: string | undefined;
  state?: string;
  /** `refresh` registers no client. `widen` keeps the registered one, and `new` replaces it. */
  purpose: "refresh" | "widen" | "new";
}

/** Ends an attempt to refresh that would need the user. */
export class CannotRefresh extends Error {}

export class Provider implements OAuthClientProvider {
  /** The new sign-in, once the attempt has succeeded. */
  result: Pick<SignIn, "issuer" | "client" | "tokens"> | undefined;
  /** The sign-in page, if the user must visit it first. */
  authorizationUrl: URL | undefined;
  /**
   * Why the SDK gave up on a refresh. `sdkLogger` catches this text, which the SDK would otherwise
   * print.
   */
  warning = "";
  readonly sdkLogger = {
    warn: (text: unknown): void => {
      const cause = String(text).replace(/^.*?Cause: /s, "");
      this.warning = String(parseJson(cause) ?? cause);
    },
  };
  readonly redirectUrl: string | undefined;
  readonly clientMetadataUrl: string | undefined;
  readonly clientMetadata: OAuthClientMetadata;

  readonly #attempt: Attempt;
  #client: OAuthClientInformationMixed | undefined;
  #discovery: OAuthDiscoveryState | undefined;
  #verifier = "";

  constructor(attempt: Attempt) {
    const { redirectUrl, settings } = attempt;
    this.#attempt = attempt;
    this.redirectUrl = redirectUrl;
    this.clientMetadataUrl = settings.clientMetadataUrl;
    this.clientMetadata = {
      client_name: "Larkspur",
      redirect_uris: redirectUrl ? [redirectUrl] : [],
      grant_types: redirectUrl ? ["authorization_code", "refresh_token"] : ["client_credentials"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    };
  }

  clientInformation({ issuer = "" } = {}): OAuthClientInformationMixed | undefined {
    const { settings, earlier, purpose } = this.#attempt;
    const saved = this.#saved()?.client;
    if (settings.clientId) {
      // The server names its issuer, and must not be able to send the secret somewhere new.
      if (settings.clientSecret && earlier[0] && !saved) {
        throw new Error(
          `it now names the issuer ${this.#names().named}, and your client secret is for ${earlier[0].issuer}. If the change is right, run "larkspur logout" on it first`,
        );
      }
      return { client_id: settings.clientId, client_secret: settings.clientSecret, issuer };
    }
    if (purpose === "refresh" && !saved) throw new CannotRefresh();
    // If an issuer has forgotten a registered client, only the browser sees the error. So a new
    // sign-in registers afresh.
    const isUsable =
      purpose === "refresh" ||
      (purpose === "widen" && JSON.stringify(saved ?? "").includes(`"${this.redirectUrl}"`));
    this.#client ??= isUsable ? saved : undefined;
    return this.#client;
  }

  saveClientInformation(client: OAuthClientInformationMixed): void {
    hideSecrets([client.client_secret], this.#attempt.settings.privateSecrets);
    this.#client = client;
  }

  tokens(): OAuthTokens | undefined {
    const isRefresh = this.#attempt.purpose === "refresh" && !this.warning;
    return isRefresh ? this.#saved()?.tokens : undefined;
  }

  saveTokens(tokens: OAuthTokens): void {
    const client = this.#client ?? { client_id: this.#attempt.settings.clientId ?? "" };
    this.result = { issuer: this.#names().named, client, tokens };
  }

  prepareTokenRequest(scope?: string): URLSearchParams | undefined {
    if (this.redirectUrl) return undefined;
    return new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) });
  }

  state(): string {
    return this.#attempt.state ?? "";
  }

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url;
  }

  saveCodeVerifier(verifier: string): void {
    this.#verifier = verifier;
  }

  codeVerifier(): string {
    return this.#verifier;
  }

  /** The SDK calls this when it has read the issuer's metadata, before it uses any of it. */
  saveDiscoveryState(state: OAuthDiscoveryState): void {
    checkMetadata(this.#names(state));
    this.#discovery = state;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.#discovery;
  }

  /** Checks a redirect's `iss`, and returns it as the metadata spells it, which the SDK insists on. */
  issuerOfRedirect(iss: string | undefined): string | undefined {
    const metadata = this.#discovery?.authorizationServerMetadata;
    const isPromised = metadata?.authorization_response_iss_parameter_supported === true;
    checkRedirect(iss, this.#names(), isPromised);
    return metadata?.issuer;
  }

  #names(discovery = this.#discovery): IssuerNames {
    if (!discovery) throw new Error("its issuer has not been checked");
    return {
      named: discovery.authorizationServerUrl,
      claimed: discovery.authorizationServerMetadata?.issuer,
      accepted: this.#attempt.settings.issuer?.trim(),
    };
  }

  /**
   * A sign-in is kept under the server's name for its issuer. Any host could claim the name that
   * the config accepts, and must not be sent another's refresh token for it.
   */
  #saved(): SignIn | undefined {
    const { named } = this.#names();
    return this.#attempt.earlier.find(({ issuer }) => isSameIssuer(named, issuer));
  }
}
