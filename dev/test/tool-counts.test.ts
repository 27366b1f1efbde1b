import { join } from "node:path";
import { chat, larkspur } from "@larkspur/testing/in-process";
import { configFile, oddServer } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";

const NOT_OFFERED = [
  {
    name: "unsendable",
    inputSchema: {
      type: "object",
      properties: { a: { type: "string", "x-mcp-header": "Two words" } },
    },
  },
  { name: "redraw", _meta: { ui: { visibility: ["app"] } } },
];

test("every command gives the same count and cost, and counts apart what is not offered", async () => {
  const tools = [...Array.from({ length: 11 }, (_, index) => `tool${index}`), ...NOT_OFFERED];
  const config = ["--config", configFile({ odd: oddServer({ tools, instructions: "Be brief." }) })];
  const run = async (...args) => (await larkspur([...args, ...config])).stdout;

  const { servers, advice, unsent } = JSON.parse(await run("inspect", "--json"));
  const { characters, tokens, instructionsCost } = servers[0];
  expect([instructionsCost.characters, unsent.definitions]).toEqual([9, 2]);
  expect(advice.find(({ rule }) => rule === "too-many-tools").detail).toBe("11 tools");
  expect(await run("inspect")).toMatch(/unsendable \(not offered\).*Total, 11 tools/s);

  const compared = JSON.parse(await run("compare", "odd", "odd", "--json"));
  expect(compared.servers.a).toMatchObject({ tools: 11, notOffered: 2, characters, tokens });
  expect(await run("compare", "odd", "odd")).toContain("11 tools (and 2 not offered)");

  const { shown } = await chat(config, ["/servers"]);
  expect(shown[0]).toMatch(new RegExp(`11 tools +${tokens} tokens a request +2 not offered`));

  const out = join(scratchFolder(), "odd.snapshot.json");
  expect(await run("snapshot", "odd", "--out", out)).toContain("11 tools (and 2 not offered)");
  expect(await run("lock")).toContain("Locked 11 tools (and 2 not offered) of odd");
});

test.each([[[]], [NOT_OFFERED]])("a server that offers no tool costs nothing", async (tools) => {
  const args = ["inspect", "--config", configFile({ odd: oddServer({ tools }) })];
  const { totals } = JSON.parse((await larkspur([...args, "--json"])).stdout);
  expect(totals).toMatchObject({ characters: 0, tokens: 0 });
  expect((await larkspur(args)).stdout).not.toContain("NaN");
});
