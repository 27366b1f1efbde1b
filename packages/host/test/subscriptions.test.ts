// @module-tag slow
import { setMaxListeners } from "node:events";
import { json } from "node:stream/consumers";
import { everythingServer } from "@larkspur/testing/chat";
import { serveLoopback } from "@larkspur/testing/loopback";
import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../src/connections/connection.ts";
import { connectionOptions } from "../src/connections/options.ts";
import { Host } from "../src/host.ts";
import { subscribe, wholesOf } from "../src/subscriptions.ts";

test("followers share one subscription at server-everything, which outlasts a restart", async () => {
  const uri = "demo://resource/dynamic/text/1";
  const entries = [{ name: "all", transport: { type: "stdio", ...everythingServer() } }];
  const [sent, staying, leaving, warnings] = [[], [], [], []];
  const host = new Host(entries, "prefix", {
    ...connectionOptions(entries, { env: {} }),
    notify: (level, text) => level === "warning" && warnings.push(text),
    trace: ({ message }) => /subscribe$/.test(message?.method) && sent.push(message.method),
  });
  onTestFinished(() => host.close());
  const [stay, leave] = [new AbortController(), new AbortController()];
  await host.subscribe("all", uri, () => JSON.parse("{"), stay);
  await host.subscribe("all", uri, (each) => staying.push(each), stay);
  await host.subscribe("all", uri, (each) => leaving.push(each), leave);
  leave.abort();

  await host.restart(host.named("all"));
  await expect.poll(() => staying).toEqual([uri]);
  await host.call("all", "toggle-subscriber-updates");
  await expect.poll(() => staying).toEqual([uri, uri]);
  stay.abort();
  await expect
    .poll(() => sent)
    .toEqual(["resources/subscribe", "resources/subscribe", "resources/unsubscribe"]);
  expect(leaving).toEqual([]);
  expect(warnings).toContainEqual(expect.stringContaining(`A follower of ${uri} failed`));
});

test("an older HTTP server must open its stream, and at most 1,000 resources are followed", async () => {
  let streamStatus = 503;
  const url = await serveLoopback(async (request, response) => {
    if (request.method === "GET")
      return streamStatus === 200
        ? response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders()
        : response.writeHead(streamStatus).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { resources: { subscribe: true } },
        serverInfo: { name: "old", version: "1" },
      },
    }[method];
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
  });
  const server = new Connection(
    { name: "old", transport: { type: "http", url, headers: {} } },
    { protocol: "legacy", redact: (text) => text, notify() {} },
  );
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  onTestFinished(() => server.close());
  const follow = (name) => subscribe(server, `note://${name}`, {}, stop.signal);

  await expect(follow("a")).rejects.toThrow("its stream of notifications did not open");
  streamStatus = 405;
  await expect(follow("a")).rejects.toThrow("has no stream of notifications");
  await server.close();
  streamStatus = 200;
  await follow("a");
  const rest = Array.from({ length: 999 }, (_, number) => follow(number).catch(() => {}));
  await expect(follow("one-too-many")).rejects.toThrow("At most 1000 resources");
  stop.abort();
  await Promise.all(rest);
});

test("an update is for each whole that its resource is a part of", () => {
  const wholes = wholesOf("note://one/part?a#b");
  expect(wholes).toEqual(expect.arrayContaining(["note://", "note://one", "note://one/"]));
  expect(wholes.slice(-3)).toEqual(["note://one/part", "note://one/part?a", "note://one/part?a#b"]);
  expect(wholesOf("note://one-more")).not.toContain("note://one");
});
