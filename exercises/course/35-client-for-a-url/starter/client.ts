import { readFileSync } from "node:fs";
import { connect, type Entry } from "./connect.ts";

const { mcpServers }: { mcpServers: Record<string, Entry> } = JSON.parse(
  readFileSync(new URL("server_config.json", import.meta.url), "utf8"),
);

for (const [name, entry] of Object.entries(mcpServers)) {
  try {
    const { client, disconnect } = await connect(entry);
    const { tools } = await client.listTools();
    console.log(`${name} has ${tools.map((tool) => tool.name).join(", ")}`);
    await disconnect();
  } catch (error) {
    console.error(`${name} failed: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}

// A connection that was left open would keep this process alive.
process.exit();
