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
  // A shown name may be cut or changed, so this map keeps each one's client and original tool.
  const routes = new Map<string, { client: Client; tool: Tool }>();
  for (const { name: server, client, tools } of servers) {
    for (const tool of tools) {
      const wanted = `${server}__${tool.name}`.replace(/[^\w-]/g, "_");
      let name = wanted.slice(0, 64);
      for (let n = 2; routes.has(name); n++) name = `${wanted.slice(0, 56)}_${n}`;
      routes.set(name, { client, tool });
    }
  }

  return {
    tools: [...routes].map(([name, { tool }]) => ({ ...tool, name })),
    async call(name, args) {
      const route = routes.get(name);
      if (!route) throw new Error(`There is no tool named ${name}.`);
      return route.client.callTool({ name: route.tool.name, arguments: args });
    },
  };
}
