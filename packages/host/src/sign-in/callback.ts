// The loopback page to which the browser returns with an authorization code.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/**
 * The port is fixed where possible, because a client that is registered by hand needs a redirect
 * URL that stays the same.
 */
const USUAL_PORT = 29170;

export const USUAL_REDIRECT = `http://127.0.0.1:${USUAL_PORT}/callback`;

export interface Callback {
  url: string;
  /**
   * A random value that a visit must carry to count, since any web page can send the browser here.
   */
  state: string;
  visited: Promise<URLSearchParams>;
  close: () => void;
}

/**
 * `registeredPort` is a config's `callbackPort`. Claude Code's configs set it for a client that is
 * registered at `localhost`.
 */
export async function listenForCallback(registeredPort?: number): Promise<Callback> {
  const state = randomBytes(24).toString("base64url");
  const { promise: visited, resolve } = Promise.withResolvers<URLSearchParams>();
  let isUsed = false;

  const server = createServer((request, response) => {
    const query = URL.parse(request.url ?? "", "http://127.0.0.1")?.searchParams;
    const headers = { "content-type": "text/plain; charset=utf-8", connection: "close" };
    if (isUsed || query?.get("state") !== state)
      return void response.writeHead(400, headers).end("Larkspur did not start this sign-in.");
    isUsed = true;
    response.on("close", () => resolve(query));
    response.writeHead(200, headers).end("You can close this page, and go back to Larkspur.");
  });
  const listen = (port: number): Promise<unknown> =>
    once(server.listen(port, "127.0.0.1"), "listening");
  await listen(registeredPort ?? USUAL_PORT).catch(() => listen(0));

  const { port } = server.address() as AddressInfo;
  const close = (): void => server.close().closeAllConnections();
  return {
    url: `http://${registeredPort ? "localhost" : "127.0.0.1"}:${port}/callback`,
    state,
    visited,
    close,
  };
}
