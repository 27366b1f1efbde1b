// Sends one server its token, and gets another when the server refuses it.
import { serialQueue } from "@larkspur/platform/async";
import { codeOf, messageOf } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { proxiedFetch } from "@larkspur/platform/proxy";
import {
  extractWWWAuthenticateParams,
  type FetchLike,
  isStrictScopeSuperset,
} from "@modelcontextprotocol/client";
import type { OAuthSettings } from "../entry.ts";
import { redactor } from "../secrets.ts";
import type { Challenge, Grant, TokenRequest } from "./grants.ts";
import { PrivateTokenStore, type SignIn, TokenStore } from "./store.ts";

export interface SignInOptions {
  /**
   * The environment, which gives the folder for tokens (LARKSPUR_HOME) and the browser (BROWSER).
   */
  env: Env;
  /** Whether a browser may be opened. Without it, only tokens that need no user are used. */
  login?: boolean;
}

export interface AuthorizerOptions extends SignInOptions {
  url: URL;
  settings?: OAuthSettings;
  /** How the user names this server on a command line. */
  target: string;
  /** Takes the user to the sign-in page. */
  show: (page: URL) => void;
  /** Wraps the wait for the user, during which no deadline should run. */
  waiting?: <Result>(work: Promise<Result>) => Promise<Result>;
  signal: AbortSignal;
}

/** The server refused a request because it had no valid token, so the request did not run. */
export class SignInError extends Error {}

export class Authorizer {
  /**
   * Why no token could be obtained. It is kept here because some SDK transports lose the error that
   * their `fetch` throws.
   */
  failure: SignInError | undefined;

  readonly #options: AuthorizerOptions;
  readonly #settings: OAuthSettings;
  readonly #store: Pick<TokenStore, "read" | "save" | "withRoom">;
  readonly #account: string;
  /**
   * Tokens are replaced one at a time, so that requests which are refused together share one new
   * token.
   */
  readonly #enqueue = serialQueue();

  constructor(options: AuthorizerOptions) {
    this.#options = options;
    this.#settings = options.settings ?? {};
    const { clientId, clientMetadataUrl, grant, scope, privateSecrets } = this.#settings;
    this.#store = privateSecrets
      ? new PrivateTokenStore(privateSecrets)
      : new TokenStore(larkspurHome(options.env), options.url);
    const machine = grant === "client_credentials" ? [grant, scope] : [];
    this.#account = [clientId ?? clientMetadataUrl, ...machine].join(" ");
  }

  /**
   * A `fetch` that adds the token. The SDK calls it only for the server's own origin, and follows
   * no redirect to another.
   */
  readonly fetch: FetchLike = async (url, init) => {
    const remedies = { renew: true, signIn: true, widen: true };
    for (;;) {
      const token = this.#storedSignIns()[0]?.tokens.access_token;
      const headers = new Headers(init?.headers);
      if (token) headers.set("authorization", `Bearer ${token}`);
      const response = await proxiedFetch(url, { ...init, headers });
      const challenge = challengeIn(response);
      // The GET stream of notifications is optional, so its refusal is no reason to open a browser.
      if (!challenge || (init?.method === "GET" && headers.has("mcp-session-id"))) return response;

      await response.body?.cancel();
      await this.#enqueue(() => this.#replace(token, challenge, remedies)).catch((error) => {
        this.failure = error instanceof SignInError ? error : this.#signInError(error);
        throw this.failure;
      });
    }
  };

  /** Gets a new token, whatever is stored. */
  async signIn(challenge: Challenge): Promise<void> {
    const isMachine = this.#settings.grant === "client_credentials";
    await (isMachine ? this.#renew(challenge) : this.#askUser(challenge)).catch((error) => {
      throw this.#signInError(error);
    });
  }

  /**
   * Replaces a refused token. Each remedy is tried once for a request, so a server that refuses
   * every token can't cause a loop.
   */
  async #replace(
    refused: string | undefined,
    challenge: Challenge,
    remedies: Record<"renew" | "signIn" | "widen", boolean>,
  ): Promise<void> {
    const take = (remedy: keyof typeof remedies): boolean => {
      const isLeft = remedies[remedy];
      remedies[remedy] = false;
      return isLeft;
    };
    const { login, target } = this.#options;
    const [last] = this.#storedSignIns();
    if (last && last.tokens.access_token !== refused) return;
    const isMachine = this.#settings.grant === "client_credentials";

    if (challenge.insufficientScope) {
      const lack = `it answered HTTP 403, and wants the scope "${challenge.scope ?? ""}"`;
      const isNew = isStrictScopeSuperset(challenge.scope, last?.tokens.scope ?? last?.scope);
      if (!isNew || !take("widen")) throw new SignInError(`${lack}. Your account may lack it.`);
      if (!isMachine && !login) throw new SignInError(`${lack}. Add --login to ask for it.`);
      return this.signIn(challenge);
    }

    const canRenew = isMachine || last?.tokens.refresh_token !== undefined;
    const problem = canRenew && take("renew") ? await this.#renew(challenge, refused) : "";
    if (problem === undefined) return;
    if (isMachine || !take("signIn"))
      throw new SignInError(
        'it answered HTTP 401 even to a new token. Check its URL, and the entry\'s "oauth".',
      );
    if (login) return this.#askUser(challenge);
    if (this.#settings.privateSecrets)
      throw new SignInError('it answered HTTP 401. Put a token in its entry\'s "headers".');
    const expired = last ? ` Your sign-in is no longer valid${problem && ` (${problem})`}.` : "";
    throw new SignInError(
      `it answered HTTP 401.${expired} Sign in with "larkspur login ${target}", or put a token in a config entry's "headers".`,
    );
  }

  /**
   * Gets a token without the user. Returns `undefined` on success, and otherwise the reason for the
   * failure.
   */
  async #renew(challenge: Challenge, refused?: string): Promise<string | undefined> {
    const { tokenWithoutUser } = await import("./grants.ts");
    return this.#store.withRoom(async () => {
      const request = this.#request(challenge);
      const token = request.earlier[0]?.tokens.access_token;
      // Another process renewed the token while this one waited for its turn.
      if (refused && token && token !== refused) return undefined;
      const grant = await tokenWithoutUser(request);
      return typeof grant === "string" ? grant : this.#save(grant);
    }, this.#options.signal);
  }

  async #askUser(challenge: Challenge): Promise<void> {
    const { tokenFromBrowser } = await import("./grants.ts");
    const signingIn = tokenFromBrowser(this.#request(challenge), this.#options);
    const grant = await (this.#options.waiting?.(signingIn) ?? signingIn);
    await this.#store.withRoom(async () => this.#save(grant));
  }

  #request(challenge: Challenge): TokenRequest {
    return {
      ...challenge,
      serverUrl: this.#options.url,
      settings: this.#settings,
      earlier: this.#storedSignIns(),
    };
  }

  #storedSignIns(): SignIn[] {
    return this.#store.read().filter(({ account }) => account === this.#account);
  }

  #save(grant: Grant): undefined {
    if (/[^!-~]/.test(grant.tokens.access_token))
      throw new Error("the issuer's token can't go in a header");
    this.#store.save({ ...grant, account: this.#account });
  }

  #signInError(error: unknown): SignInError {
    const { url, settings: oauth } = this.#options;
    // `btoa` throws this when the SDK puts the client's id and secret in a header.
    if (error instanceof DOMException && error.name === "InvalidCharacterError")
      return new SignInError(
        'signing in failed: its "clientId" or "clientSecret" has a character that is not ASCII. Copy it again.',
      );
    const redact = redactor([
      { name: "", transport: { type: "http", url: url.href, headers: {}, oauth } },
    ]);
    const cause =
      error instanceof TypeError && codeOf(error)
        ? `its issuer can't be reached (${codeOf(error)})`
        : redact(messageOf(error)).replace(/\s+/g, " ").slice(0, 600).replace(/\.$/, "");
    const fix = /regist/i.test(cause)
      ? 'It may need a "clientId" in its config entry\'s "oauth", or a token in its "headers".'
      : "";
    return new SignInError(`signing in failed: ${cause}. ${fix}`.trimEnd());
  }
}

export function challengeIn(response: Response): Challenge | undefined {
  const { error, resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
  const insufficientScope = response.status === 403 && error === "insufficient_scope";
  return response.status === 401 || insufficientScope
    ? { resourceMetadataUrl, scope, insufficientScope }
    : undefined;
}
