// Starts the server on a free port.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const START = ["start.js", "--http", "0"];

test("it serves a client over HTTP, and refuses a web page", async (t) => {
  const server = spawn(process.execPath, START);
  t.after(() => server.kill());
  let url = "";
  for await (const line of createInterface(server.stderr)) {
    url = /listening on (\S+)/.exec(line)?.[1] ?? "";
    if (url) break;
    t.diagnostic(line);
  }
  assert.ok(url, "The server did not start.");

  const client = new Client({ name: "test", version: "1.0.0" });
  t.after(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  assert.deepEqual(await client.ping(), {});

  assert.equal((await fetch(new URL("/health", url))).status, 200);
  assert.equal((await fetch(url, { headers: { origin: "https://example.com" } })).status, 403);
});

test("it lets no other machine in without an issuer", () => {
  const args = [...START, "--host", "0.0.0.0"];
  const { status, stderr } = spawnSync(process.execPath, args, { timeout: 60_000 });
  assert.equal(status, 2);
  assert.match(String(stderr), /needs --issuer/);
});
