// What `inspect`, `compare`, `snapshot`, `lock` and `serve` make of MCP Apps.
// @module-tag slow
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { appServer } from "@larkspur/testing/apps";
import { connectTo } from "@larkspur/testing/connect";
import { serveOverHttp } from "@larkspur/testing/http";
import { configFile } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur } from "@larkspur/testing/program";
import { expect, test } from "vitest";

const URI = "ui://apps/view";
const tools = { show: { resourceUri: URI } };
const viewWith = (text, ...connectDomains) => ({
  [URI]: { text, _meta: { ui: { csp: { connectDomains } } } },
});
const views = viewWith("<p>\nOne</p>", "https://a.test");

function setUp(offer = { tools, views }) {
  const { entry, change } = appServer(offer);
  const config = configFile({ apps: entry });
  const run = (...args) => larkspur([...args, "--config", config]);
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);
  const beside = (name) => join(dirname(config), name);
  const edit = (name, changed) =>
    writeFileSync(
      beside(name),
      JSON.stringify(changed(JSON.parse(readFileSync(beside(name), "utf8")))),
    );
  return { config, change, run, json, beside, edit };
}

test("inspect finds each App that can't be drawn", async () => {
  const names = ["gone", "plain", "empty", "blob"];
  const { json } = setUp({
    tools: {
      ...Object.fromEntries(names.map((name) => [name, { resourceUri: `ui://${name}` }])),
      file: { resourceUri: "view.html" },
    },
    views: {
      "ui://plain": { text: "<p>", mimeType: "text/html" },
      "ui://empty": { text: " " },
      "ui://blob": { blob: btoa("<p>"), mimeType: "text/html; profile=mcp-app" },
    },
  });
  const { findings } = await json("inspect");
  expect(findings.filter(({ rule }) => rule === "broken-app").map(({ detail }) => detail)).toEqual([
    "ui://gone: it can't be read: No such resource",
    "ui://plain: its MIME type is text/html, and must be text/html;profile=mcp-app",
    "ui://empty: it is empty",
    "view.html: its URI does not begin with ui://",
  ]);
});

test("a snapshot keeps and serves a view, and compare names each change in an App", async () => {
  const { change, run, json, beside, edit } = setUp();
  const snapshot = beside("apps.snapshot.json");
  const changes = async (offer) => {
    change(offer);
    const { definitions } = await json("compare", snapshot, "apps");
    return definitions
      .flatMap((each) => each.changes)
      .map(({ text, breaking }) => (breaking ? `!${text}` : text));
  };
  await run("snapshot", "apps", "--out", snapshot);
  expect(await changes({})).toEqual([]);
  expect((await json("read", snapshot, URI)).contents).toMatchObject([views[URI]]);

  const edited = { views: viewWith("<p>\nTwo</p>", "https://a.test", "https://b.test") };
  expect(await changes({ views: {} })).toEqual([expect.stringMatching(/^!its view can no longer/)]);
  expect(await changes({ tools: { show: { ...tools.show, visibility: ["app"] } } })).toEqual([
    '_meta.ui.visibility was not set, and is ["app"]',
    "!a model is no longer offered it",
  ]);
  // The domains may be given in the list of resources alone.
  const resources = [{ uri: URI, name: "view", _meta: edited.views[URI]._meta }];
  expect(await changes({ resources, views: { [URI]: { text: views[URI].text } } })).toContainEqual(
    expect.stringContaining("b.test"),
  );
  expect(await changes(edited)).toEqual([
    String.raw`its view's HTML was "<p>\nOne</p>", and is "<p>\nTwo</p>"`,
    `its view's ui.csp.connectDomains.1 was not set, and is "https://b.test"`,
  ]);
  await run("snapshot", "apps", "--out", snapshot);
  expect(await changes(edited)).toEqual([]);

  edit("apps.snapshot.json", (file) => ({ ...file, version: 1, views: undefined }));
  expect(await json("compare", snapshot, "apps")).toMatchObject({
    same: true,
    notes: [expect.stringContaining("It holds no views")],
  });
});

test("serve lists a tool that is for a view only to a caller that has Apps", async () => {
  const { config, json } = setUp({ tools: { ...tools, redraw: { visibility: ["app"] } }, views });
  const args = ["serve", "apps", "--config", config];
  const { url } = await serveOverHttp(LARKSPUR, args);
  for (const protocol of ["legacy", "modern"]) {
    const { client } = await connectTo(LARKSPUR, { args, protocol });
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["show"]);
    const { definitions } = await json("compare", "apps", url.href, "--protocol", protocol);
    expect(definitions).toEqual([]);
  }
});

test("a lock pins a view and its domains, and serve passes on only a view that matches", async () => {
  const { config, change, run, beside, edit } = setUp();
  const serve = async () =>
    (await connectTo(LARKSPUR, { args: ["serve", "apps", "--config", config] })).client;
  await run("lock");
  const { servers } = JSON.parse(readFileSync(beside("larkspur.lock.json"), "utf8"));
  expect(servers[0].capabilities).toContain("io.modelcontextprotocol/ui");
  const client = await serve();
  expect((await client.listTools()).tools).toMatchObject([{ _meta: { ui: tools.show } }]);
  expect((await client.readResource({ uri: URI })).contents).toMatchObject([views[URI]]);

  for (const [changed, line] of [
    [viewWith("<p>Two</p>", "https://a.test"), "htmlHash"],
    [viewWith(views[URI].text, "https://b.test"), "https://b.test"],
  ]) {
    change({ views: changed });
    expect(await run("lock", "--check")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(`the view ${URI} has changed[^]*\\+.*${line}`),
    });
    await expect(client.readResource({ uri: URI }, { cacheMode: "bypass" })).rejects.toThrow(
      "changed since the lock",
    );
  }

  const older = (lock) => ({
    ...lock,
    servers: lock.servers.map(({ views, capabilities, ...released }) => released),
  });
  edit("larkspur.lock.json", older);
  expect(await run("lock", "--check")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("pinned no views"),
  });
  await expect((await serve()).readResource({ uri: URI })).rejects.toThrow("pinned no views");

  // This stands for a server that gives a tool its App only if the client declares Apps.
  change({ tools: { plain: {} } });
  await run("lock");
  edit("larkspur.lock.json", (lock) => {
    Object.assign(lock.servers[0].tools[0], { hash: "old" }).definition._meta = undefined;
    return older(lock);
  });
  expect((await run("lock", "--check")).stdout).toMatch(
    /did not declare .*io.modelcontextprotocol\/ui/,
  );
});
