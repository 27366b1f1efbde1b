// `login` and `logout`, and the `Authorizer` through which a connection uses the stored tokens.
import { UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { proxiedFetch } from "@larkspur/platform/proxy";
import { discoverOAuthProtectedResourceMetadata } from "@modelcontextprotocol/client";
import { openInBrowser } from "../browser.ts";
import type { Endpoint, ServerEntry } from "../entry.ts";
import { UnreachableError } from "../errors.ts";
import type { Redact } from "../secrets.ts";
import { Authorizer, type AuthorizerOptions, challengeIn } from "../sign-in/authorizer.ts";
import { TokenStore } from "../sign-in/store.ts";
import { describeFailure } from "./failure.ts";
import { addressOf } from "./transports.ts";

type Options = Pick<AuthorizerOptions, "env" | "login" | "waiting" | "signal"> & {
  notify: (level: "info", text: string) => void;
  /** Shows the sign-in page. By default it is opened in the browser. */
  show?: AuthorizerOptions["show"];
};

/**
 * A local program needs no authorizer, and nor does an entry with its own `Authorization` header.
 */
export function authorizerFor(entry: ServerEntry, options: Options): Authorizer | undefined {
  const { name, transport, configFile } = entry;
  if (transport.type === "stdio") return undefined;
  const { url, headers } = addressOf(transport);
  if (headers.has("authorization")) return undefined;
  const open = (page: URL): void => {
    options.notify("info", `To sign in to ${name}, open this page:\n${page.href}`);
    openInBrowser(page, options.env);
  };
  return new Authorizer({
    ...options,
    url,
    settings: transport.oauth,
    target: configFile ? `${name} --config ${configFile}` : url.href,
    show: options.show ?? open,
  });
}

/** Signs in afresh. Returns false if the server has no sign-in. */
export async function login(
  entry: ServerEntry,
  options: Options & { redact: Redact },
): Promise<boolean> {
  const { url, headers } = addressOf(endpointOf(entry));
  const authorizer = authorizerFor(entry, options);
  if (!authorizer)
    throw new UsageError(
      `${entry.name} is given its own Authorization header. Remove that to sign in.`,
    );

  try {
    // The server answers a request that has no token with a challenge, which says where to sign in
    // and for what scope.
    headers.set("content-type", "application/json");
    headers.set("accept", "application/json, text/event-stream");
    const body = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/list" });
    const signal = AbortSignal.timeout(entry.timeout ?? 30_000);
    const response = await proxiedFetch(url, {
      method: "POST",
      headers,
      body,
      signal,
      redirect: "manual",
    });
    await response.body?.cancel();
    const challenge = challengeIn(response);
    // Some servers list their tools to anyone, and want a token only for a call.
    const metadata =
      challenge ??
      (await discoverOAuthProtectedResourceMetadata(url, {}, (to, init) =>
        proxiedFetch(to, { ...init, signal }),
      ).catch(() => undefined));
    if (metadata) await authorizer.signIn(challenge ?? {});
    return metadata !== undefined;
  } catch (error) {
    throw new UnreachableError(
      `${entry.name}: ${describeFailure(error, undefined, options.redact)}`,
    );
  }
}

/** Forgets every token for the server's URL. Returns whether there was one. */
export function logout(entry: ServerEntry, env: Env): Promise<boolean> {
  return new TokenStore(larkspurHome(env), addressOf(endpointOf(entry)).url).forget();
}

function endpointOf({ name, transport }: ServerEntry): Endpoint {
  if (transport.type !== "stdio") return transport;
  throw new UsageError(
    `${name} is a program on this machine. Only a server at a URL, which begins with http:// or https://, has a sign-in.`,
  );
}
