// @module-tag slow
import { everythingServer } from "@larkspur/testing/chat";
import { serveOverHttp } from "@larkspur/testing/http";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { expect, test } from "vitest";
import { behind, callerOf, ERAS, overHttp, serving, transportTo } from "./served.ts";

async function followerAt(url, era, uri) {
  const { client, call, heard } = await callerOf(overHttp(url), era);
  const updates = () => heard.filter((each) => each.startsWith("resources/updated"));
  if (era === "modern")
    return { call, updates, leave: (await client.listen({ resourceSubscriptions: [uri] })).close };
  await client.subscribeResource({ uri });
  return { call, updates, leave: () => client.unsubscribeResource({ uri }) };
}

test.for(ERAS)("each caller keeps its own subscriptions, as a %s server restarts", async (era) => {
  const { args, seen } = behind(era);
  const { url } = await serveOverHttp(LARKSPUR, args);
  const followers = (uri) => Promise.all(ERAS.map((each) => followerAt(url, each, uri)));
  const [staying, leaving] = [await followers("note://one"), await followers("note://one")];
  const others = await followers("note://two");
  const heard = (callers) => callers.map(({ updates }) => updates());
  const times = (count, uri) => ERAS.map(() => Array(count).fill(`resources/updated ${uri}`));

  for (const { leave } of leaving) await leave();
  await others[1].call("change");
  await expect.poll(() => heard(staying)).toEqual(times(1, "note://one"));
  expect(heard(others)).toEqual([[], []]);

  // Nobody makes a request, so only the subscriptions can start the server again.
  process.kill(seen("start")[0].pid, "SIGKILL");
  await expect.poll(() => heard(staying)).toEqual(times(2, "note://one"));
  await others[0].call("change");
  await expect.poll(() => heard(staying)).toEqual(times(3, "note://one"));
  await expect.poll(() => heard(others)).toEqual(times(1, "note://two"));
  expect(heard(leaving)).toEqual([[], []]);
});

test.for(["stdio", "http"])("a 2026-07-28 caller hears of a resource's parts: %s", async (wire) => {
  const { client, call, heard } = await callerOf(
    await transportTo(behind("legacy").args, wire),
    "modern",
  );
  await client.listen({ resourceSubscriptions: ["note://one", "note://end"] });
  await call("change", { uris: ["note://one/part", "note://one-more", "note://end"] });
  await expect
    .poll(() => heard)
    .toEqual(["resources/updated note://one", "resources/updated note://end"]);
});

test("server-everything's updates reach its followers through serve", async () => {
  const uri = "demo://resource/static/document/features.md";
  const { url } = await serveOverHttp(LARKSPUR, serving(everythingServer()));
  const [older, leaving] = [
    await followerAt(url, "legacy", uri),
    await followerAt(url, "legacy", uri),
  ];
  const { output } = startScript(LARKSPUR, ["read", url.href, uri, "--follow", "--json"]);
  const printed = () => output.stdout.split("\n").length - 1;
  await expect.poll(printed).toBe(1);
  await leaving.leave();

  await older.call("toggle-subscriber-updates");
  await expect.poll(printed).toBeGreaterThan(1);
  await expect.poll(older.updates).toContain(`resources/updated ${uri}`);
  expect(leaving.updates()).toEqual([]);
});
