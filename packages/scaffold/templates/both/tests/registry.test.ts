import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (file: string) => JSON.parse(readFileSync(file, "utf8"));

// The MCP registry looks the package up on npm, and refuses an entry that does not match it.
test("server.json has the names and the version of package.json", () => {
  const [server, { name, mcpName, version }] = [read("server.json"), read("package.json")];
  assert.deepEqual([server.name, server.version], [mcpName, version]);
  assert.deepEqual([server.packages[0].identifier, server.packages[0].version], [name, version]);
});
