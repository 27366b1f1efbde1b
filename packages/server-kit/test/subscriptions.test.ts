// The kit's subscriptions, in the two servers that use them.
// @module-tag slow
import { appendFileSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectTo } from "@larkspur/testing/connect";
import { connectOverHttp, serveOverHttp } from "@larkspur/testing/http";
import { builtServer } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, onTestFinished, test } from "vitest";

const ERAS = ["legacy", "modern"];
const WAYS = ["stdio", "http"].flatMap((wire) => ERAS.map((era) => [wire, era]));

async function clientOf(name, args, wire, protocol) {
  if (wire === "stdio") return (await connectTo(builtServer(name), { args, protocol })).client;
  return connectOverHttp((await serveOverHttp(builtServer(name), args)).url, { protocol });
}

/** `after` makes a change, and expects exactly these updates. */
function listenerOf(client) {
  const heard = [];
  client.setNotificationHandler("notifications/resources/updated", ({ params }) => {
    heard.push(params.uri);
  });
  async function subscribe(uri) {
    if (client.getProtocolEra() === "modern")
      return (await client.listen({ resourceSubscriptions: [uri] })).close;
    await client.subscribeResource({ uri });
    return () => client.unsubscribeResource({ uri });
  }
  async function after(change, ...uris) {
    await change();
    await expect.poll(() => heard.toSorted()).toEqual(uris.toSorted());
    heard.length = 0;
  }
  return { heard, subscribe, after };
}

function saveByRename(file, text) {
  writeFileSync(`${file}.tmp`, text);
  renameSync(`${file}.tmp`, file);
}

test.for(WAYS)(
  "over %s, a %s caller hears of each kind of save of the log",
  async ([wire, era]) => {
    const file = join(scratchFolder({ log: "Order #1 packed\n" }), "log");
    const client = await clientOf("delivery-log", ["--file", file], wire, era);
    const { subscribe, after } = listenerOf(client);
    const [log, order] = ["file://delivery_log", "delivery://orders/1"];
    await subscribe(log);
    const unsubscribe = await subscribe(order);

    await after(() => appendFileSync(file, "Order #2 packed\n"), log);
    await after(() => saveByRename(file, "Order #1 sent\n"), log, order);
    await after(() => saveByRename(file, "Order #1 lost\n"), log, order);
    await after(() => rmSync(file), log, order);
    await after(() => writeFileSync(file, "Order #1 found\n"), log, order);
    await unsubscribe();
    await after(() => appendFileSync(file, "Order #1 delivered\n"), log);
  },
);

test("a log that is written without a pause is still reported", async () => {
  const file = join(scratchFolder({ log: "" }), "log");
  const { subscribe, heard } = listenerOf(
    await clientOf("delivery-log", ["--file", file], "stdio"),
  );
  await subscribe("file://delivery_log/");
  const writer = setInterval(() => appendFileSync(file, "Order #1 moved\n"), 5);
  onTestFinished(() => clearInterval(writer));
  // The wait is short, since in a long one the writer may pause by chance, and any watcher would pass.
  await expect.poll(() => heard.length, { timeout: 5000 }).toBeGreaterThan(1);
});

test("a note is followed from before it exists, and after it or its folder has gone", async () => {
  const dir = scratchFolder({ "Work/My plan.md": "a" });
  const { subscribe, after } = listenerOf(
    await clientOf("notes", ["--dir", dir], "stdio", "modern"),
  );
  const [plan, later] = ["note:///my%20plan", "note:///New/Deep/Later"];
  await subscribe(plan);
  await subscribe(later);
  const save = (path, text) => {
    mkdirSync(join(dir, path, ".."), { recursive: true });
    writeFileSync(join(dir, path), text);
  };

  await after(() => save("New/Deep/Later.md", "b"), later);
  await after(() => rmSync(join(dir, "Work"), { recursive: true }), plan);
  await after(() => save("Work/My plan.md", "c"), plan);
  renameSync(join(dir, "Work/My plan.md"), join(dir, "New/My plan.md"));
  await after(() => save("New/My plan.md", "d"), plan);
  await after(() => save("New/My plan.md", "e"), plan);
});

test.for(ERAS)("a %s caller learns nothing that it could not read", async (protocol) => {
  const outside = scratchFolder({ "secret.md": "a", tokens: '{"reader-1234": "read-only"}' });
  const dir = scratchFolder({ "Open.md": "a", "Swapped.md": "a", ".hidden.md": "a" });
  const args = ["--dir", dir, "--tokens", join(outside, "tokens")];
  const { url } = await serveOverHttp(builtServer("notes"), args);
  await expect(connectOverHttp(url, { protocol })).rejects.toThrow();
  const connect = () => connectOverHttp(url, { protocol, token: "reader-1234" });
  const [{ subscribe, after }, other] = [listenerOf(await connect()), listenerOf(await connect())];
  for (const title of ["Open", "Swapped"]) await subscribe(`note:///${title}`);
  await subscribe("note:///.hidden").catch(() => {});

  await after(() => {
    rmSync(join(dir, "Swapped.md"));
    symlinkSync(join(outside, "secret.md"), join(dir, "Swapped.md"));
  }, "note:///Swapped");
  await after(async () => {
    for (const file of [join(outside, "secret.md"), join(dir, ".hidden.md")])
      writeFileSync(file, "b");
    await sleep(300);
    writeFileSync(join(dir, "Open.md"), "b");
  }, "note:///Open");
  expect(other.heard).toEqual([]);
});
