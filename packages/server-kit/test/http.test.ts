import { once } from "node:events";
import { type OutgoingHttpHeaders, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { connectOverHttp, serveOverHttp, statusesOnOneConnection } from "@larkspur/testing/http";
import { serveLoopback } from "@larkspur/testing/loopback";
import { startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import type { Client } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";

const PROBE = new URL("./probe-server.ts", import.meta.url);
const PROTOCOLS = ["legacy", "modern"] as const;
const LIMIT = 4 * 2 ** 20;
const HEADERS = {
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

async function probe(client: Client, input: Record<string, unknown> = {}): Promise<unknown> {
  return (await client.callTool({ name: "probe", arguments: input })).structuredContent;
}

/** `fetch` can neither set Host nor leave a body unfinished. */
async function post(url: URL, headers: OutgoingHttpHeaders = {}, { body = PING, end = true } = {}) {
  const sent = request(url, { method: "POST", headers: { ...HEADERS, ...headers } });
  onTestFinished(() => void sent.on("error", () => {}).destroy());
  sent[end ? "end" : "write"](body);
  const [response] = await once(sent, "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

function tokensOption(): string[] {
  const tokens = JSON.stringify({ "secret-a": "admin", "secret-r": "read-only" });
  return ["--tokens", join(scratchFolder({ "tokens.json": tokens }), "tokens.json")];
}

test("serves both protocols on loopback with no session, and shares what prepare made", async () => {
  const { url, child, output } = await serveOverHttp(PROBE);
  child.stdin.end();
  expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);

  for (const [index, protocol] of PROTOCOLS.entries()) {
    const client = await connectOverHttp(url, { protocol });
    expect(await probe(client)).toMatchObject({ role: "admin", calls: index + 1 });
    expect(client.transport?.sessionId).toBeUndefined();
  }
  expect(await (await fetch(new URL("/health", url))).json()).toEqual({ status: "ok" });
  const lost = await post(new URL("/sse", url));
  expect(lost).toMatchObject({ status: 404, body: expect.stringContaining("MCP is at /mcp") });
  expect((await post(url, {}, { body: "{" })).status).toBe(400);
  expect((await fetch(url)).status).toBe(405);
  expect((await post(new URL("/mcp/?x=1", url))).status).toBe(200);
  expect(output.stdout).toBe("");
});

test("answers only to its own names, and only to pages that come from them", async () => {
  const { url } = await serveOverHttp(PROBE, [
    ...["--allowed-host", "one.test"],
    ...["--allowed-host", "two.test"],
  ]);
  for (const name of ["localhost:1", "one.test", "TWO.test:8443"]) {
    expect((await post(url, { host: name, origin: `https://${name}` })).status).toBe(200);
  }
  for (const headers of [{ host: "other.test" }, { origin: "http://other.test" }]) {
    const { status, body } = await post(url, headers);
    expect(status).toBe(403);
    expect(body).toMatch(/other\.test.*--allowed-host/);
  }
  expect((await post(new URL("/health", url), { host: "other.test" })).status).toBe(200);
});

test("gives each token its role, and shows a token to nobody", async () => {
  const { url, output } = await serveOverHttp(PROBE, tokensOption());
  for (const protocol of PROTOCOLS) {
    const admin = await connectOverHttp(url, { protocol, token: "secret-a" });
    const reader = await connectOverHttp(url, { protocol, token: "secret-r" });
    expect(await Promise.all([probe(admin), probe(reader)])).toMatchObject([
      { role: "admin", authorization: null },
      { role: "read-only", authorization: null },
    ]);
  }
  for (const headers of [{}, { authorization: "Bearer secret-x" }, { authorization: "secret-a" }]) {
    const answer = await post(url, headers);
    expect(answer.status).toBe(401);
    expect(answer.headers["www-authenticate"]).toMatch(/^Bearer/);
    expect(JSON.stringify(answer)).not.toContain("secret");
  }
  expect((await fetch(new URL("/health", url))).status).toBe(200);
  expect(output.stderr).not.toContain("secret");
});

test("--read-only caps an admin's token", async () => {
  const { url } = await serveOverHttp(PROBE, [...tokensOption(), "--read-only"]);
  const client = await connectOverHttp(url, { token: "secret-a" });
  expect(await probe(client)).toMatchObject({ role: "read-only" });
});

test("refuses a large body without waiting for its end, and goes on serving", async () => {
  const { url } = await serveOverHttp(PROBE);
  const declared = await post(url, { "content-length": LIMIT + 1 }, { body: "{", end: false });
  const chunked = await post(url, {}, { body: " ".repeat(LIMIT + 1), end: false });
  for (const { status, body } of [declared, chunked]) {
    expect(status).toBe(413);
    expect(body).toContain("limit of 4 MB");
  }
  expect((await post(url, {}, { body: PING.padEnd(LIMIT) })).status).toBe(200);

  const client = await connectOverHttp(url);
  await expect(probe(client, { text: "x".repeat(5 * LIMIT) })).rejects.toThrow("limit of 4 MB");
  expect(await probe(client, { text: "会".repeat(10 ** 6) })).toMatchObject({ length: 10 ** 6 });
});

test("a connection still answers after a large body is refused", async () => {
  const { url } = await serveOverHttp(PROBE);
  for (const framing of ["content-length", "chunked"] as const) {
    const statuses = await statusesOnOneConnection(url, [PING.padEnd(2 * LIMIT), PING], framing);
    expect(statuses).toEqual([413, 200]);
  }
});

test.for(["SIGTERM", "SIGINT"] as const)("%s finishes calls and ends streams", async (signal) => {
  const { url, child, output, done } = await serveOverHttp(PROBE);
  const legacy = await connectOverHttp(url);
  const modern = await connectOverHttp(url, { protocol: "modern" });
  const subscription = await modern.listen({ toolsListChanged: true });
  const calls = Promise.all([legacy, modern].map((client) => probe(client, { wait: 1500 })));
  await expect.poll(() => output.stderr).toContain("called\ncalled\n");

  child.kill(signal);
  const healthy = (): Promise<boolean> =>
    fetch(new URL("/health", url)).then(
      ({ ok }) => ok,
      () => false,
    );
  await expect.poll(healthy).toBe(false);
  // npm passes on a Ctrl-C that the terminal has sent already.
  child.kill(signal);

  expect(await calls).toMatchObject([{ role: "admin" }, { role: "admin" }]);
  expect(await subscription.closed).toBe("graceful");
  expect((await done).status).toBe(0);
  expect(output.stderr).not.toContain("unfinished");
});

test("a call that never ends does not keep it from stopping", { tags: "slow" }, async () => {
  const { url, child, output, done } = await serveOverHttp(PROBE);
  const client = await connectOverHttp(url, { protocol: "modern" });
  const failed = expect(probe(client, { wait: 10 ** 9 })).rejects.toThrow();
  await expect.poll(() => output.stderr).toContain("called");
  child.kill("SIGTERM");
  expect((await done).status).toBe(0);
  expect(output.stderr).toContain("1 unfinished after 8 s");
  await failed;
});

test("what can't work is a usage error that names the fix", async () => {
  const { port } = new URL(await serveLoopback(() => {}));
  for (const [args, message] of [
    [["--http", port], `127.0.0.1:${port}: the port is in use`],
    [["--http", "eighty"], "a port from 1 to 65535"],
    [["--http", "0", "--tokens", "absent.json"], "absent.json: it does not exist"],
    [tokensOption(), "need --http PORT"],
  ] as const) {
    const { status, stdout, stderr } = await startScript(PROBE, [...args]).done;
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(message);
  }
});
