// Every command sees the same tools, and a model is offered only those that are meant for it.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLIENT_CAPABILITIES } from "@larkspur/host/capabilities";
import { chat, sent, toolNames } from "@larkspur/testing/chat";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import { expect, test } from "vitest";
import { visit } from "../../lab/web/test/visit.ts";

const choosy = {
  command: process.execPath,
  args: [join(import.meta.dirname, "fixtures/choosy-server.js")],
};

const inspect = async (config) =>
  JSON.parse((await larkspur(["inspect", "--config", config, "--json"])).stdout);

test("each command declares the same capabilities", { tags: "slow" }, async () => {
  const { log, seen } = oddLog();
  const config = configFile({ odd: oddServer({ log, tools: ["a"] }) });
  const snapshot = join(dirname(config), "odd.snapshot.json");
  for (const command of [
    ["call", "odd", "a"],
    ["inspect"],
    ["lock"],
    ["compare", "odd", "odd"],
    ["snapshot", "odd", "--out", snapshot],
  ])
    await larkspur([...command, "--config", config]);
  await chat(["--config", config], ["/servers"]);
  expect(seen("initialize").map(({ params }) => params.capabilities)).toEqual(
    Array(7).fill(CLIENT_CAPABILITIES),
  );
});

test("inspect, a pipe and a terminal give one count and cost, under a lock", {
  tags: "slow",
}, async (context) => {
  const config = configFile({ choosy });
  await larkspur(["lock", "--config", config]);
  const { advertised, totals } = await inspect(config);
  expect(advertised.map(({ name }) => name)).toEqual(["plain", "confirm"]);

  const row = new RegExp(`choosy +on +2 tools +${totals.tokens} tokens a request +1 not offered`);
  expect((await chat(["--config", config], ["/servers"])).shown[0]).toMatch(row);
  const terminal = openTerminal(context, ["--config", config, "--model", "manual"], {});
  await terminal.waitFor(/you>$/);
  terminal.type("/servers on choosy");
  await terminal.waitFor(row);
});

test("a lock from before elicitation was declared says why a tool is new", {
  tags: "slow",
}, async () => {
  const config = configFile({ choosy });
  const file = join(dirname(config), "larkspur.lock.json");
  const lock = (...args) => larkspur(["lock", "--config", config, ...args]);
  const offered = async () => {
    const model = await serveModel();
    const { warnings } = await chat(["--config", config], ["Hello"], model.env);
    return { tools: toolNames(model.requests[0]), said: warnings.join("\n") };
  };
  const why = "did not declare the client capability elicitation";

  await lock();
  const { version, servers } = JSON.parse(readFileSync(file, "utf8"));
  const tools = servers[0].tools.filter(({ name }) => name !== "confirm");
  const save = (change) =>
    writeFileSync(
      file,
      JSON.stringify({ version, servers: [{ ...servers[0], tools, ...change }] }),
    );

  // Under a lock of today's, a new tool is the server's own doing.
  save({});
  expect(await lock("--check")).toMatchObject({
    status: 1,
    stdout: expect.not.stringContaining(why),
  });

  save({ capabilities: undefined });
  expect(await lock("--check")).toMatchObject({ status: 1, stdout: expect.stringContaining(why) });
  expect(await offered()).toEqual({ tools: ["plain"], said: expect.stringContaining(why) });
  await lock();
  expect(await offered()).toEqual({
    tools: ["plain", "confirm"],
    said: expect.not.stringContaining("lock"),
  });
});

test.for(["legacy", "modern"])(
  "a question that nobody can answer is declined, and the free times are named: %s",
  { tags: "slow" },
  async (protocol) => {
    const book = "book_restaurant restaurant=Kumo date=Friday time=7pm party_size=4 guest_name=";
    const { errors, warnings } = await chat(
      ["--server", "restaurant", "--protocol", protocol],
      [`/call ${book}Ann`, `/call ${book}Bo`],
      { LARKSPUR_HOME: scratchFolder() },
    );
    expect(errors).toEqual([expect.stringMatching(/^Nothing was booked.*\n- 17:45 on Friday/)]);
    expect(warnings).toEqual([expect.stringMatching(/^restaurant asked ".*", which was declined/)]);
  },
);

test("a resource and the list of tools are read afresh, whatever their ttlMs", async () => {
  const model = await serveModel(["One", "Two"]);
  const { shown } = await chat(
    ["--config", configFile({ choosy }), "--protocol", "modern"],
    ["/resource count://reads Go", "/resource count://reads Go", "/tools"],
    model.env,
  );
  expect(sent(model.requests[1]).at(-1)[1]).toContain("Read number 2");
  expect(shown[0]).toContain("added_later()");
});

test("the lab reads a resource afresh, and its lists at a reload", {
  tags: "slow",
}, async (context) => {
  const args = ["--config", configFile({ choosy }), "--protocol", "modern"];
  const { lab, page, shows } = await visit(context, args, { at: "view=descriptions" });
  await shows("not offered: for its App only");
  const { id } = (await lab.ask("servers")).servers.find(({ name }) => name === "choosy");
  const read = () => lab.ask("call", { ids: [id], request: { resource: "count://reads" } });
  await read();
  expect((await read()).answers[0].reply.contents[0].text).toBe("Read number 2");
  await page.reload();
  await shows("added_later");
});

test("a tool for an App is not offered, run for a model or counted, but a person may call it", async () => {
  const visibleTo = (name, ...visibility) => ({ name, _meta: { ui: { visibility } } });
  const forModel = [visibleTo("show", "model", "app"), { name: "plain", _meta: { ui: {} } }];
  const { log, seen } = oddLog();
  const tools = [...forModel, visibleTo("redraw", "app"), visibleTo("unused")];
  const config = configFile({ odd: oddServer({ log, tools }) });

  const model = await serveModel([{ calls: [["redraw", { by: "model" }]] }, "Done"]);
  const { results } = await chat(
    ["--config", config, "--approve", "all"],
    ["Go", "/call redraw by=person"],
    model.env,
  );
  expect(toolNames(model.requests[0])).toEqual(["show", "plain"]);
  expect(results).toEqual([expect.stringContaining("there is no tool named redraw")]);
  expect(seen("tools/call").map(({ params }) => params.arguments)).toEqual([{ by: "person" }]);

  const without = await inspect(configFile({ odd: oddServer({ tools: forModel }) }));
  expect(await inspect(config)).toMatchObject({
    totals: { tokens: without.totals.tokens },
    unsent: { definitions: 2 },
  });
});

test("inspect finds byte order marks at the end of a server's instructions", async () => {
  const instructions = `Be brief.${"\ufeff".repeat(8)}`;
  const { findings } = await inspect(configFile({ odd: oddServer({ instructions, tools: [] }) }));
  expect(findings).toMatchObject([{ detail: "its instructions, where it holds U+FEFF" }]);
});
