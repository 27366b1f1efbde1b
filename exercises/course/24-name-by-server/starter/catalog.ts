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
  const owners = new Map<string, Client>();
  for (const { client, tools } of servers) {
    for (const tool of tools) owners.set(tool.name, client);
  }

  return {
    tools: servers.flatMap(({ tools }) => tools),
    async call(name, args) {
      const client = owners.get(name);
      if (!client) throw new Error(`There is no tool named ${name}.`);
      return client.callTool({ name, arguments: args });
    },
  };
}
