// Other people's MCP Apps in our lab, and our App in their host.
import { fileURLToPath } from "node:url";
import { deadOrigin } from "@larkspur/testing/loopback";
import { configFile } from "@larkspur/testing/odd";
import { expect, test } from "vitest";
import { openPage, viewIn, visit } from "../../../lab/web/test/visit.ts";
import { overHttp } from "../src/servers.ts";
import { LOOPBACK_ONLY, startTool } from "./tool.ts";

// In two steps, or knip would look for these among the workspace's dependencies.
const PROGRAMS = new URL("./node_modules/.bin/", import.meta.url);

async function drawn(context, program: string) {
  const example = {
    command: process.execPath,
    args: [LOOPBACK_ONLY, fileURLToPath(new URL(program, PROGRAMS)), "--stdio"],
  };
  const lab = await visit(context, ["--config", configFile({ example })], { at: "view=call" });
  await lab.button("Send").click();
  return { ...lab, view: viewIn(lab.page) };
}

test("the lab draws the official basic App, whose button calls a tool", async (context) => {
  const { view, button, faults } = await drawn(context, "mcp-server-basic-vanillajs");
  const time = view.locator("#server-time").filter({ hasText: /^\d{4}-/ });
  const first = await time.innerText();
  await view.getByText("Get Server Time").click();
  await button("Once").click();
  expect(Date.parse(await time.filter({ hasNotText: first }).innerText())).toBeGreaterThan(
    Date.parse(first),
  );
  expect(faults).toEqual([]);
});

test("the lab draws the official budget App, whose sliders work", async (context) => {
  const { view, faults } = await drawn(context, "mcp-budget-allocator-server");
  await view.locator(".status-balanced").waitFor();
  await view.getByRole("slider").first().fill("90");
  expect(await view.locator(".status-over").innerText()).toContain("Allocated");
  expect(faults).toEqual([]);
});

test("Inspector draws the forecast, which changes place", async (context) => {
  const { page } = await openPage(context);
  const [serverUrl, origin] = [(await overHttp("weather:app")).href, await deadOrigin()];
  const token = "token-of-this-test";
  const { output } = startTool(new URL("mcp-inspector", PROGRAMS), ["--web"], {
    HOST: "127.0.0.1",
    CLIENT_PORT: new URL(origin).port,
    MCP_SANDBOX_PORT: "0",
    MCP_APP_ORIGIN_PORT: "0",
    MCP_AUTO_OPEN_ENABLED: "false",
    MCP_INSPECTOR_API_TOKEN: token,
  });
  await expect.poll(() => output.stdout + output.stderr).toContain(origin);

  const appArgs = Buffer.from('{"location":"London"}').toString("base64url");
  const link = { serverUrl, autoConnect: token, openApp: "get_forecast", appArgs, autoOpen: token };
  await page.goto(`${origin}/?${new URLSearchParams(link)}`);
  const view = page.frameLocator("iframe").frameLocator("iframe");
  await view.getByRole("heading", { name: "London" }).waitFor();
  await view.getByLabel("Place").fill("Tokyo");
  await view.getByRole("button", { name: "Show" }).click();
  await view.getByRole("heading", { name: "Tokyo" }).waitFor();
  expect(await view.locator("li").count()).toBe(5);
});
