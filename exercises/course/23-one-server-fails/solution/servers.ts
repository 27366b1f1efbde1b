import { Client, type Tool } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

type Config = Record<string, { command: string; args?: string[] }>;

interface Server {
  client: Client;
  tools: Tool[];
}

/** Starts the servers of a config, and lists their tools. */
export async function connectAll(config: Config): Promise<Server[]> {
  const servers: Server[] = [];
  for (const [name, entry] of Object.entries(config)) {
    const client = new Client({ name: "minimal", version: "1.0.0" });
    try {
      await client.connect(new StdioClientTransport({ ...entry, cwd: import.meta.dirname }));
      const { tools } = await client.listTools();
      servers.push({ client, tools });
    } catch (error) {
      console.error(`Going on without ${name}. ${error}`);
      // The server may be running, if it failed only when asked for its tools.
      await client.close();
    }
  }
  return servers;
}
