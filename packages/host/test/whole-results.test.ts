import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { configFile } from "@larkspur/testing/odd";
import { scratchFolder } from "@larkspur/testing/scratch";
import { describe, expect, test } from "vitest";

const USUAL = {
  "tools/list": '"tools":[{"name":"t","inputSchema":{"type":"object"}}]',
  "prompts/list": '"prompts":[{"name":"p"}]',
  "resources/list": '"resources":[{"uri":"a://b","name":"b"}]',
  "resources/templates/list": '"resourceTemplates":[]',
  "tools/call": '"content":[]',
  "resources/read": '"contents":[]',
  "prompts/get": '"messages":[]',
};

const CAPABILITIES = '"capabilities":{"tools":{},"prompts":{},"resources":{}}';
const HANDSHAKES = {
  legacy: {
    initialize: `"protocolVersion":"2025-06-18",${CAPABILITIES},"serverInfo":{"name":"s","version":"1"}`,
  },
  modern: { "server/discover": `"supportedVersions":["2026-07-28"],${CAPABILITIES}` },
};

/** A server that answers each method with the given fields, as text that no parser has touched. */
function rawServer(protocol, fields) {
  const common =
    protocol === "modern" ? '"resultType":"complete","ttlMs":0,"cacheScope":"private",' : "";
  const source = `const fields = ${JSON.stringify({ ...HANDSHAKES[protocol], ...USUAL, ...fields })};
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method } = JSON.parse(line);
      const rest = fields[method] ? '"result":{${common}' + fields[method] + "}" : '"error":{"code":-32601,"message":"No"}';
      if (id !== undefined) console.log('{"jsonrpc":"2.0","id":' + JSON.stringify(id) + "," + rest + "}");
    });`;
  return { command: process.execPath, args: [join(scratchFolder({ "s.cjs": source }), "s.cjs")] };
}

const CALLS = [{ tool: "t" }, { resource: "a://b" }, { prompt: "p" }];

async function compare(protocol, template) {
  const side = (value) =>
    rawServer(
      protocol,
      Object.fromEntries(Object.entries(template).map(([k, v]) => [k, v.replace("N", value)])),
    );
  const calls = join(scratchFolder({ "calls.json": JSON.stringify(CALLS) }), "calls.json");
  const config = configFile({ a: side(1), b: side(2) });
  const args = ["a", "b", "--config", config, "--calls", calls, "--json"];
  return JSON.parse((await larkspur(["compare", ...args])).stdout);
}

describe.each(["legacy", "modern"])("in the %s protocol", (protocol) => {
  test("call --json prints every field of a result", async () => {
    const fields = `"content":[{"type":"text","text":"x","price":2,"sale":null,"more":{"name":null},
      "annotations":{"priority":1,"tone":"dry"}},{"type":"resource","resource":{"uri":"a://b","text":"x","etag":"e"}}],
      "structuredContent":{"__proto__":{"a":1}},"_meta":{"__proto__":2},"__proto__":3`;
    const config = configFile({
      s: rawServer(protocol, { "tools/call": fields.replaceAll("\n", "") }),
    });
    const { stdout } = await larkspur(["call", "s", "t", "--config", config, "--json"]);
    const entries = (json) => Object.entries(JSON.parse(json)).map((each) => JSON.stringify(each));
    expect(entries(stdout)).toEqual(expect.arrayContaining(entries(`{${fields}}`)));
  });

  test("compare sees a change in a server's own fields, in every result and definition", async () => {
    const { calls, definitions } = await compare(protocol, {
      "tools/call": '"content":[{"type":"text","text":"x","price":N}]',
      "resources/read": '"contents":[{"uri":"a://b","text":"x","etag":N}]',
      "prompts/get": '"messages":[{"role":"user","content":{"type":"text","text":"x"},"rank":N}]',
      "tools/list": '"tools":[{"name":"t","inputSchema":{"type":"object"},"price":N}]',
      "prompts/list": '"prompts":[{"name":"p","arguments":[{"name":"a","rank":N}]}]',
      "resources/list": '"resources":[{"uri":"a://b","name":"b","etag":N}]',
      "resources/templates/list":
        '"resourceTemplates":[{"uriTemplate":"a://{c}","name":"c","v":N}]',
    });
    expect(calls.map(({ same }) => same)).toEqual([false, false, false]);
    expect(definitions.map(({ kind }) => kind)).toEqual(["tool", "resource", "template", "prompt"]);
  });

  test("compare sees a change under a key named __proto__", async () => {
    const { calls, definitions } = await compare(protocol, {
      "tools/call": '"content":[{"type":"text","text":"x"}],"structuredContent":{"__proto__":N}',
      "tools/list": '"tools":[{"name":"t","inputSchema":{"type":"object"},"__proto__":N}]',
    });
    expect(calls.map(({ same }) => same)).toEqual([false, true, true]);
    expect(definitions).toMatchObject([{ name: "t" }]);
  });

  test("a result that breaks the protocol is still refused", async () => {
    const server = rawServer(protocol, { "tools/call": '"content":[{"type":"text","text":5}]' });
    const { stderr } = await larkspur(["call", "s", "t", "--config", configFile({ s: server })]);
    expect(stderr).toContain("Invalid result for tools/call");
  });
});

test("one null hint does not hide a change in a tool's other annotations", async () => {
  const { definitions } = await compare("legacy", {
    "tools/list":
      '"tools":[{"name":"t","inputSchema":{"type":"object"},"annotations":{"readOnlyHint":null,"title":"N"}}]',
  });
  expect(definitions).toMatchObject([{ name: "t" }]);
});
