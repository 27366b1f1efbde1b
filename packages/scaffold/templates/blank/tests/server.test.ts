// Starts the server on stdio, as a host would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const START = fileURLToPath(new URL("../start.js", import.meta.url));

test("a client can use the tool, the resource and the prompt", async (t) => {
  const client = new Client({ name: "test", version: "1.0.0" });
  t.after(() => client.close());
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [START] }));

  const convert = (value: number) =>
    client.callTool({ name: "convert_length", arguments: { value, from: "km", to: "m" } });
  assert.deepEqual((await convert(2.5)).structuredContent, { value: 2500, unit: "m" });
  assert.equal((await convert(-1)).isError, true);

  const { contents } = await client.readResource({ uri: "units://length" });
  assert.match(JSON.stringify(contents), /1609\.344/);

  const { messages } = await client.getPrompt({
    name: "explain_distance",
    arguments: { distance: "a marathon" },
  });
  assert.match(JSON.stringify(messages), /How far is a marathon/);
});
