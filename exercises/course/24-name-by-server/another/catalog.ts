// This answer keeps a list instead of a map, and replaces an invalid or repeated name with a hash.
import { createHash } from "node:crypto";
import type { CallToolResult, Client, Tool } from "@modelcontextprotocol/client";

interface Server {
  /** The server's name in the config. */
  name: string;
  client: Client;
  tools: Tool[];
}

interface Catalog {
  /** The tools, under the names that the model sees. */
  tools: Tool[];
  /** Sends one of the model's calls to the server that has the tool. */
  call: (name: string, args: Record<string, unknown>) => Promise<CallToolResult>;
}

export function createCatalog(servers: Server[]): Catalog {
  const entries = servers
    .flatMap(({ name, client, tools }) =>
      tools.map((tool) => ({ client, tool, server: name, plain: [name, tool.name].join("__") })),
    )
    .map((entry, i, all) => {
      const isFirst = all.findIndex(({ plain }) => plain === entry.plain) === i;
      if (isFirst && /^[a-zA-Z0-9_-]{1,64}$/.test(entry.plain))
        return { ...entry, shown: entry.plain };
      const hash = createHash("sha256").update(JSON.stringify([entry.server, entry.tool.name]));
      return { ...entry, shown: `tool-${hash.digest("hex").slice(0, 16)}` };
    });

  return {
    tools: entries.map(({ tool, shown }) => ({ ...tool, name: shown })),
    call: (name, args) =>
      entries
        .filter(({ shown }) => shown === name)
        .map(({ client, tool }) => client.callTool({ name: tool.name, arguments: args }))[0] ??
      Promise.reject(new Error(`${name} is unknown.`)),
  };
}
