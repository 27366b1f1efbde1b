// Servers that list some tools of the Berkeley Function Calling Leaderboard.
import { hash, randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ServerEntry } from "../../../packages/host/src/entry.ts";
import type { Tool } from "../../../packages/host/src/lists.ts";
import { TEST_DATA } from "../programs.ts";

/** The first tools in a seeded order. Where several have one name, the first in the file stands for it. */
export function bfclTools(count: number): Tool[] {
  const all: Tool[] = JSON.parse(readFileSync(join(TEST_DATA, "tools/bfcl/tools.json"), "utf8"));
  const order = ({ name }: Tool): string => hash("sha256", `larkspur ${name}`);
  return [...Map.groupBy(all, ({ name }) => name).values()]
    .flatMap((same) => same.slice(0, 1))
    .sort((a, b) => (order(a) < order(b) ? -1 : 1))
    .slice(0, count);
}

/** The same tools with only their names and their arguments' names and types. */
export function withoutDescriptions(tools: Tool[]): Tool[] {
  return JSON.parse(JSON.stringify(tools), (key, value) =>
    key === "description" && typeof value === "string" ? undefined : value,
  );
}

export function bfclServer(name: string, tools: Tool[], folder: string): ServerEntry {
  const file = join(folder, `${randomUUID()}.json`);
  writeFileSync(file, JSON.stringify(tools.map((tool) => ({ ...tool, server: name }))));
  const args = [join(import.meta.dirname, "../local/listing-server.ts"), file, name];
  const transport = { type: "stdio" as const, command: process.execPath, args, env: {} };
  return { name, transport, timeout: 600_000 };
}
