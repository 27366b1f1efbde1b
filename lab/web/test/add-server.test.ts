import { Targets } from "@larkspur/host/targets";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { addRoutes } from "../src/add-server.ts";
import { Lab } from "../src/lab.ts";

test("an added server is not trusted, takes no other's name, and is refused if it can't be shown whole", async () => {
  const installation = {
    launcher: "larkspur.js",
    servers: { notes: [], weather: [] },
    defaults: [],
  };
  const entryOf = (target) => new Targets(installation, {}).one(target);
  const lab = await Lab.open({ env: {}, examples: {}, entryOf, notify: () => {} });
  const app = new Hono().onError(({ message }, c) => c.json({ error: message }));
  addRoutes(app, lab, { entryOf, confirm: async () => true });
  const add = async (target, header = undefined) =>
    (
      await app.request("/servers/add", {
        method: "POST",
        body: JSON.stringify({ target, header }),
      })
    ).json();
  const entryFor = async (target) => lab.server((await add(target)).id).registration.entry;

  expect((await entryOf("notes")).bundled).toBe(true);
  expect(await entryFor(" notes ")).toMatchObject({ name: "notes", bundled: false });
  expect((await entryFor("notes --dir x")).name).toBe("notes-2");
  expect(await add("notes")).toEqual({ id: "added-1" });

  for (const [target, error] of [
    ["larkspur serve a.variant.json", "larkspur lab FILE"],
    ["KEY=1 node s.js", "can't set a variable"],
    [`node ${"x".repeat(1000)}`, "over 1000 characters"],
  ])
    expect((await add(target)).error).toContain(error);
  const { error } = await add("http://127.0.0.1/mcp", { name: "X-Key", value: "hush\nhush" });
  expect(error).toMatch(/^A header needs(?!.*hush)/s);
  await lab.close();
});
