import { once } from "node:events";
import { connect } from "node:net";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { type Launch, type Running, startScript } from "./program.ts";

/** Starts a server's program with `--http 0`, until the test ends, and waits for its URL. */
export async function serveOverHttp(
  script: URL,
  args: string[] = [],
  launch: Launch = {},
): Promise<Running & { url: URL }> {
  const running = startScript(script, [...args, "--http", "0"], launch);
  const { child, output, done } = running;
  for (;;) {
    const url = output.stderr.match(/listening on (\S+)\n/)?.[1];
    if (url) return { ...running, url: new URL(url) };
    if ((await Promise.race([once(child.stderr, "data"), done])) === output) {
      throw new Error(`The server did not start:\n${output.stderr}`);
    }
  }
}

interface Caller {
  token?: string;
  /** `modern` is 2026-07-28, `legacy` the handshake before it, and `auto` asks the server. */
  protocol?: "legacy" | "modern" | "auto";
}

/** Connects the SDK's own client to a URL, until the test ends. */
export async function connectOverHttp(
  url: URL,
  { token, protocol = "legacy" }: Caller = {},
): Promise<Client> {
  const mode = protocol === "modern" ? { pin: "2026-07-28" } : protocol;
  const client = new Client({ name: "test", version: "1.0.0" }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  const requestInit = token ? { headers: { authorization: `Bearer ${token}` } } : {};
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  return client;
}

/**
 * Posts JSON bodies on one connection, without waiting for the answers, and gives the statuses.
 * There are fewer statuses than bodies if the server hangs up.
 */
export async function statusesOnOneConnection(
  url: URL,
  bodies: string[],
  framing: "content-length" | "chunked",
): Promise<number[]> {
  const head = [
    `POST ${url.pathname} HTTP/1.1`,
    `host: ${url.host}`,
    "content-type: application/json",
    "accept: application/json, text/event-stream",
  ];
  const socket = connect(Number(url.port), url.hostname);
  onTestFinished(() => void socket.destroy());
  for (const body of bodies) {
    const size = Buffer.byteLength(body);
    const rest =
      framing === "chunked"
        ? ["transfer-encoding: chunked", "", size.toString(16), body, "0", "", ""]
        : [`content-length: ${size}`, "", body];
    socket.write([...head, ...rest].join("\r\n"));
  }
  let heard = "";
  const statuses = (): number[] =>
    [...heard.matchAll(/HTTP\/1\.1 (\d{3})/g)].map(([, status]) => Number(status));
  for await (const piece of socket) {
    heard += piece;
    if (statuses().length === bodies.length) break;
  }
  return statuses();
}
