import { filesystemServer } from "@larkspur/testing/chat";
import { larkspur } from "@larkspur/testing/in-process";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { larkspur as spawnLarkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { BUNDLED } from "../../../cli/src/bundled.ts";

async function inspect(...args) {
  const { status, stdout } = await larkspur(["inspect", "--json", ...args]);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

test("our own defaults have no findings", async () => {
  const { servers, findings } = await inspect(...Object.keys(BUNDLED));
  expect(servers.map(({ name, ok }) => ok && name)).toEqual(Object.keys(BUNDLED));
  expect(findings).toEqual([]);
});

test("the lesson's five servers: 32 definitions for 18 names under last-wins, and 32 by default", {
  tags: "slow",
}, async () => {
  const config = configFile({
    work: filesystemServer(scratchFolder()),
    research: { command: "larkspur", args: ["serve", "research"] },
    fetch: oddServer({ tools: ["fetch"] }),
    handbook: { command: "larkspur", args: ["serve", "handbook"] },
    home: filesystemServer(scratchFolder()),
  });
  const lastWins = await inspect("--config", config, "--collisions", "last-wins");
  expect(lastWins).toMatchObject({
    totals: { definitions: 32, names: 18 },
    routes: { read_file: "home", fetch: "fetch" },
  });
  expect(lastWins.servers[0]).toMatchObject({ characters: 8071, tokens: 1693 });
  expect(lastWins.collisions).toHaveLength(14);

  const prefixed = await inspect("--config", config);
  expect(prefixed).toMatchObject({ totals: { names: 32 }, routes: { work__read_file: "work" } });
  expect(prefixed.servers[0].tools[0]).toMatchObject({
    name: "read_file",
    exposedAs: "work__read_file",
  });
});

test("a server that is noisy, dead or misconfigured is reported, and no tool is called", async () => {
  const { log, seen } = oddLog();
  const config = configFile({
    noisy: { ...oddServer({ log, banner: "Key hunter22\n" }), env: { API_KEY: "hunter22" } },
    dead: oddServer({ exitWith: 5 }),
    unset: { command: "${NOPE}" },
  });
  const { servers, findings } = await inspect("--config", config);
  expect(servers).toMatchObject([
    { ok: true },
    { ok: false, error: expect.stringContaining("status 5"), tools: [] },
    { ok: false, error: expect.stringContaining("NOPE is not set") },
  ]);
  expect(findings[0]).toMatchObject({
    rule: "stdout-noise",
    message: expect.stringMatching(/Key \[secret\].*Log to stderr/),
  });
  expect(seen("tools/call")).toEqual([]);
});

test.each([
  [
    "can't be sent",
    {
      name: "left",
      inputSchema: {
        type: "object",
        properties: { a: { type: "string", "x-mcp-header": "Two words" } },
      },
    },
    [],
    1,
  ],
  ["shares its name under --collisions error", "left", ["left"], 2],
])("a tool that %s is not in the table of what is sent", async (_, tool, others, unsent) => {
  const config = configFile({
    odd: oddServer({ tools: ["kept", tool] }),
    other: oddServer({ tools: others }),
  });
  const { stdout } = await larkspur(["inspect", "--config", config, "--collisions", "error"]);
  expect(stdout).toMatch(/^odd, 1 tool .*\n {2}kept .*\nTotal, 1 tool /m);
  expect(stdout).toContain(`Not sent, and not counted here: ${unsent} definition`);
});

const ticketTool = (name, description) => ({
  name,
  description,
  inputSchema: { type: "object", properties: { id: { type: "string" } } },
  annotations: { readOnlyHint: true },
});
const tickets = () => {
  const tools = [
    ticketTool("get_ticket", "Looks up a support ticket."),
    ticketTool("find_ticket", "looks up  a support ticket"),
    ticketTool("close_ticket", "TODO"),
  ];
  return ["--config", configFile({ tickets: oddServer({ tools }) })];
};

test("--strict fails a careless server and names each fault, apart from the advice", async () => {
  const { status, stdout } = await larkspur(["inspect", "--strict", ...tickets()]);
  const [advice, findings] = stdout.replace(/\s+/g, " ").split(" Advice ")[1].split(" Findings ");
  expect(status).toBe(1);
  expect(advice.match(/\[.*?\]/g)).toEqual(["[no-output-schema]"]);
  expect(findings).toMatch(
    /read-only: close_ticket.*placeholder: close_ticket \("TODO"\).*same description: get_ticket \(as find_ticket\), find_ticket.*No argument has a description: get_ticket \(id\)/,
  );
  expect(stdout).not.toContain("Advertised as");
});

test("--allow accepts a rule or one tool's finding, and advice fails nothing", async () => {
  const run = async (...allowances) => {
    const flags = allowances.flatMap((each) => ["--allow", each]);
    const { status, stdout } = await larkspur([
      "inspect",
      "--strict",
      "--json",
      ...flags,
      ...tickets(),
    ]);
    return { status, ...JSON.parse(stdout) };
  };
  const most = ["undescribed-arguments", "placeholder-description", "duplicate-description"];
  expect(await run(...most, "write-marked-read-only:get_ticket")).toMatchObject({
    status: 1,
    findings: [{ rule: "write-marked-read-only", tool: "close_ticket" }],
    warnings: [expect.stringContaining("write-marked-read-only:get_ticket matched nothing")],
  });
  expect(await run(...most, "write-marked-read-only:close_ticket")).toMatchObject({
    status: 0,
    findings: [],
    advice: { length: 3 },
    allowed: { length: 7 },
    warnings: [],
  });
});

test("--allow refuses an unknown rule, and lists the rules", async () => {
  const { status, stderr } = await larkspur(["inspect", "--allow", "vague:get_data", ...tickets()]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/no rule "vague".*vague-description/s),
  ]);
});

test("--full shows nested arguments, annotations and an output that refers to itself", async () => {
  const line = { size: { type: "string", enum: ["S", "L"], default: "S", description: "How big" } };
  const items = { type: "object", properties: line, required: ["size"] };
  const part = { $ref: "#/$defs/Part" };
  const tool = {
    name: "shop.order",
    inputSchema: { type: "object", properties: { lines: { type: "array", items } } },
    annotations: { readOnlyHint: false },
    outputSchema: {
      type: "object",
      properties: { part },
      $defs: {
        Part: { type: "object", properties: { inner: { anyOf: [part, { type: "null" }] } } },
      },
    },
  };
  const config = configFile({ odd: oddServer({ tools: [tool] }) });
  expect((await larkspur(["inspect", "--full", "--config", config])).stdout).toContain(`
  tool shop.order (offered as shop_order)
    arguments:
      lines (array of object)
        size (string: "S" | "L", required, default "S"): How big
    annotations: readOnlyHint false
    output:
      part (Part)
        inner (Part or null)
`);
});

test("a server's words stay text", async () => {
  const tools = [{ name: "__proto__", description: "\u001b[2JHello\u200b" }, "a\u001b[31m\nb"];
  const config = configFile({ odd: oddServer({ tools }) });
  const { stdout } = await spawnLarkspur(["inspect", "--config", config]);
  expect(stdout).toContain(String.raw`\u001b[2JHello\u200b`);
  expect(stdout).toMatch(/^ {2}__proto__ +\d+ /m);
  expect(stdout).not.toContain("\u001b");
});
