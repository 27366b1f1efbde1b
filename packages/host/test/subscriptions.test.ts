// @module-tag slow
import { everythingServer } from "@larkspur/testing/chat";
import { expect, onTestFinished, test } from "vitest";
import { connectionOptions } from "../src/connections/options.ts";
import { Host } from "../src/host.ts";

test("followers share one subscription at server-everything, which outlasts a restart", async () => {
  const uri = "demo://resource/dynamic/text/1";
  const entries = [{ name: "all", transport: { type: "stdio", ...everythingServer() } }];
  const [sent, staying, leaving] = [[], [], []];
  const host = new Host(entries, "prefix", {
    ...connectionOptions(entries, { env: {} }),
    notify() {},
    trace: ({ message }) => /subscribe$/.test(message?.method) && sent.push(message.method),
  });
  onTestFinished(() => host.close());
  const [stay, leave] = [new AbortController(), new AbortController()];
  await host.subscribe("all", uri, (each) => staying.push(each), stay);
  await host.subscribe("all", uri, (each) => leaving.push(each), leave);
  leave.abort();

  await host.restart(host.named("all"));
  await expect.poll(() => staying, { timeout: 5000 }).toEqual([uri]);
  await host.call("all", "toggle-subscriber-updates");
  await expect.poll(() => staying, { timeout: 10_000 }).toEqual([uri, uri]);
  stay.abort();
  await expect
    .poll(() => sent)
    .toEqual(["resources/subscribe", "resources/subscribe", "resources/unsubscribe"]);
  expect(leaving).toEqual([]);
});
