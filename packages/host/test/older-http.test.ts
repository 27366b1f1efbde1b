// HTTP servers from before `server/discover`, and the ways in which they refuse it.
import { json } from "node:stream/consumers";
import { larkspur } from "@larkspur/testing/in-process";
import { serveLoopback } from "@larkspur/testing/loopback";
import { expect, test } from "vitest";

const error = { code: -32600, message: "Not here" };
const NO_ID = JSON.stringify({ jsonrpc: "2.0", id: null, error });
const [JSON_TYPE, STREAM] = ["application/json", "text/event-stream"];

/** Calls a server that gives a method the `[status, type, body]` in `refusals`. It leaves a stream open. */
async function calling(refusals, ...flags) {
  const methods = [];
  const origin = await serveLoopback(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    methods.push(method);
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "older", version: "1" },
      },
      "tools/list": { tools: [{ name: "t", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "Ran." }] },
    }[method];
    const right = [200, JSON_TYPE, JSON.stringify({ jsonrpc: "2.0", id, result })];
    const [status, type, body] = refusals[method] ?? right;
    response.writeHead(status, { "content-type": type }).write(body);
    if (type !== STREAM) response.end();
  });
  return { methods, ...(await larkspur(["call", `${origin}/mcp`, "t", ...flags])) };
}

test.for([
  [200, JSON_TYPE, NO_ID],
  [200, STREAM, `data: ${NO_ID}\n\n`],
  [400, JSON_TYPE, NO_ID],
  [200, JSON_TYPE, JSON.stringify({ jsonrpc: "2.0", id: 0, error })],
  [200, JSON_TYPE, JSON.stringify({ id: null, error })],
  [200, "text/plain", "Unknown method"],
  [202, "text/plain", ""],
  [403, "text/html", "<h1>Forbidden</h1>"],
  [501, "text/plain", ""],
])("after %i, %s and %j, initialize is tried", async (refusal) => {
  expect(await calling({ "server/discover": refusal })).toMatchObject({
    methods: ["server/discover", "initialize", "tools/list", "tools/call"],
    stdout: "Ran.\n",
  });
});

const FORBIDDEN = [403, "text/plain", "Your plan lacks this"];

test("a true 403 is told as one", async () => {
  expect(await calling({ "server/discover": FORBIDDEN, initialize: FORBIDDEN })).toMatchObject({
    methods: ["server/discover", "initialize"],
    status: 3,
    stderr: expect.stringMatching(/HTTP 403, so this token.*Your plan lacks this/),
  });

  const unsupported = { code: -32022, message: "Too old", data: { supported: ["2026-07-28"] } };
  const initialize = [400, JSON_TYPE, JSON.stringify({ jsonrpc: "2.0", error: unsupported })];
  const onlyModern = await calling({ "server/discover": FORBIDDEN, initialize });
  expect(onlyModern.stderr).toContain("HTTP 403");

  const pinned = await calling({ "server/discover": FORBIDDEN }, "--protocol", "modern");
  expect([pinned.status, pinned.methods]).toEqual([3, ["server/discover"]]);
});

test("an error with no id answers a call too", async () => {
  const refusal = [200, JSON_TYPE, NO_ID];
  expect(await calling({ "server/discover": refusal, "tools/call": refusal })).toMatchObject({
    status: 1,
    stderr: "JSON-RPC error -32600: Not here\n",
  });
});
