// MCP Apps in the lab, in Chromium.
// @module-tag slow
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { appServer } from "@larkspur/testing/apps";
import { serveLoopback } from "@larkspur/testing/loopback";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { viewIn, visit } from "./visit.ts";

const URI = "ui://apps/view";

/** A view that shows its tool's result, and has a global `request` for the test to use. */
const PROBE = `<body><script>
  const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  const waiting = [];
  const request = (method, params) =>
    new Promise((resolve) => send({ id: waiting.push(resolve), method, params }));
  addEventListener("message", ({ data }) => {
    if (data.method === "ui/notifications/tool-result") document.body.append(JSON.stringify(data.params));
    if (!data.method) waiting[data.id - 1](data.error?.message ?? data.result);
  });
  request("ui/initialize", { protocolVersion: "2026-01-26", appInfo: { name: "probe", version: "1" }, appCapabilities: {} })
    .then(() => send({ method: "ui/notifications/initialized" }));
</script>`;

async function probeIn(page) {
  const body = viewIn(page).locator("body");
  await expect.poll(() => body.innerText()).toContain('"forView":7');
  const run = (code) => body.evaluate((_, text) => new Function(`return ${text}`)(), code);
  return { run, call: (name) => run(`request("tools/call", { name: "${name}" })`) };
}

test("the forecast is drawn in Call and changes place, and only then is the bridge loaded", async (context) => {
  const at = "view=call&ids=weather-sample:app&request=tool get_forecast";
  const { page, field, button, shows, expectSound } = await visit(context, [], { at });
  const scripts = () =>
    page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()");
  await field("location").fill("London");
  expect(await scripts()).not.toContain("bridge");
  await button("Send").click();

  const view = viewIn(page);
  await shows("London", view.locator("h1"));
  expect(await scripts()).toContain("bridge");
  expect(await view.locator("li").count()).toBe(5);
  for (const [place, shown] of [
    ["Atlantis", "Unknown place"],
    ["Tokyo", "Tokyo, Japan"],
  ]) {
    await view.getByLabel("Place").fill(place);
    await view.getByLabel("Place").press("Enter");
    await shows(shown, view.locator("body"));
  }
  await shows("London", page.locator("pre").nth(1));
  await expectSound();
  const heightOf = async (part) => Math.round((await part.boundingBox()).height);
  const border = 2;
  await expect
    .poll(
      async () => (await heightOf(page.locator("iframe"))) - (await heightOf(view.locator("body"))),
    )
    .toBe(border);
});

test("a view reaches only the domains that it declares, and never the lab", async (context) => {
  const reached = [];
  const serve = (name) =>
    serveLoopback(({ url }, response) => {
      reached.push(name + url);
      response.setHeader("access-control-allow-origin", "*").end("ok");
    });
  const [declared, other] = [await serve("declared"), await serve("other")];
  const { entry, change } = appServer({ tools: { show: { resourceUri: URI } }, views: {} });
  const { page, lab, button, shows } = await visit(context, ["--config", configFile({ entry })], {
    at: "view=call",
  });
  const domains = [declared, lab.url.origin, "*", `a.test ${other}`];
  const csp = { connectDomains: domains, resourceDomains: domains, frameDomains: domains };
  change({ views: { [URI]: { text: PROBE, _meta: { ui: { csp } } } } });
  await button("Send").click();
  const { run } = await probeIn(page);
  await shows(`It may load from ${declared}.`);
  await shows(`It declares "${lab.url.origin}", which is refused`);

  for (const code of ["top.location.hash", "parent.document", "document.cookie", "localStorage"])
    await expect(run(code)).rejects.toThrow("SecurityError");
  expect(await run("[origin, document.referrer, document.baseURI].join()")).not.toContain("token");
  const fetched = (url) =>
    run(`fetch("${url}", { mode: "no-cors" }).then(() => true, () => false)`);
  expect(await fetched(`${declared}/data`)).toBe(true);
  expect(await fetched(`${other}/data`)).toBe(false);
  expect(await fetched(`${lab.url.origin}/icon.svg`)).toBe(false);
  await shows(`The sandbox blocked ${other}/data (connect-src)`);

  for (const tag of ["img", "script", "iframe"])
    for (const origin of [other, declared])
      await run(
        `void (document.body.appendChild(document.createElement("${tag}")).src = "${origin}/${tag}")`,
      );
  await expect.poll(() => reached.length).toBeGreaterThanOrEqual(4);
  expect(await run(`open("${other}/window")`)).toBe(null);
  await expect(run(`top.location = "${other}/top"`)).rejects.toThrow("SecurityError");
  expect(await run('request("ui/open-link", { url: "javascript:1" })')).toEqual({ isError: true });
  await run(`request("ui/open-link", { url: "${other}/link" })`);
  await shows(`The App asks you to open ${other}/link`);

  await run(`void (location = "${other}/self")`);
  await expect
    .poll(() => page.frames().map((frame) => frame.url()))
    .toContain("chrome-error://chromewebdata/");
  expect(reached.sort()).toEqual(
    ["data", "iframe", "img", "script"].map((path) => `declared/${path}`),
  );
});

test("in Chat, a view's calls go to the thread's own server, by its visibility, approval, lock and trace", async (context) => {
  const tools = {
    show: { resourceUri: URI },
    redraw: { visibility: ["app"] },
    plan: { visibility: ["model"] },
    hold: { visibility: ["app"] },
  };
  const { entry, change } = appServer({ tools, views: { [URI]: { text: PROBE } } });
  const config = configFile({ apps: entry, mail: oddServer({ tools: ["send"] }) });
  await larkspur(["lock", "--config", config]);
  change({ tools: { ...tools, added: {} } });
  const trace = join(scratchFolder(), "trace.jsonl");
  const { env } = await serveModel([
    { calls: [["show", {}]] },
    "Done",
    { calls: [["show", {}]] },
    "Again",
  ]);
  const { page, field, button, shows } = await visit(
    context,
    ["--config", config, "--trace", trace],
    {
      at: "view=chat&thread=t",
      env,
    },
  );
  const say = async (answer, reply) => {
    await page.locator(".composer .primary:not([aria-disabled=true])").waitFor();
    await field("Message").fill("Show it");
    await field("Message").press("Enter");
    await button(answer).click();
    await shows(reply, page.locator(".log"));
  };
  // A turn waits only a few seconds for a server, and on a busy machine this one takes longer.
  await field("Message").fill("/restart apps");
  await field("Message").press("Enter");
  await page.locator(".log pre").waitFor();
  await say("Once", "Done");
  const { call } = await probeIn(page);

  expect(await call("plan")).toContain("An App may not call plan");
  expect(await call("send")).toContain("apps has no tool named send");
  expect(await call("added")).toContain("added is new since the lock");
  const answered = async (name, answer) =>
    (await Promise.all([call(name), button(answer).click()]))[0];
  expect(await answered("redraw", "No")).toContain("The user refused");
  await answered("redraw", "Once");
  await answered("redraw", "Always in this view");
  expect((await call("redraw")).content[0].text).toBe("Ran show, redraw, redraw, redraw.");
  expect(await answered("show", "No")).toContain("The user refused");
  expect(readFileSync(trace, "utf8").match(/"tools\/call".*"name":"redraw"/g)).toHaveLength(3);

  // This call is still under way when the next App takes its view's place.
  call("hold").catch(() => {});
  await button("Once").click();
  await expect.poll(() => readFileSync(trace, "utf8")).toMatch(/"tools\/call".*"name":"hold"/);

  change({ views: { [URI]: { text: `${PROBE}<p>New</p>` } } });
  await say("Once", "Again");
  await shows(`The App is not drawn. The view ${URI} is changed since the lock`);
  await shows("Ran show, redraw, redraw, redraw, hold, show.");
  await expect.poll(() => readFileSync(trace, "utf8")).toContain("notifications/cancelled");
  expect(await page.locator("iframe").count()).toBe(0);

  change({});
  await field("Message").fill("/call show");
  await page.locator(".composer .primary:not([aria-disabled=true])").click();
  await shows("hold, show, show.", viewIn(page).locator("body"));
});

test("a view that fails says why, and the text stays", async (context) => {
  const { entry } = appServer({
    tools: { missing: { resourceUri: "ui://gone" }, crashes: { resourceUri: URI } },
    views: { [URI]: { text: "<script>drawChart()</script>" } },
  });
  const { page, field, button, shows } = await visit(context, ["--config", configFile({ entry })], {
    at: "view=call",
  });
  await button("Send").click();
  await shows("The view ui://gone is faulty: it can't be read: No such resource.");
  await shows("Ran missing.");

  await page.clock.install();
  await field("Request").selectOption("tool crashes");
  await button("Send").click();
  await shows("drawChart is not defined");
  await page.clock.fastForward(10_000);
  await shows("The view did not start");
  await shows("Ran missing, crashes.");
});
