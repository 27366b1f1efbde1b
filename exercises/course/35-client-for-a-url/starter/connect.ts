import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export type Entry =
  { command: string; args?: string[] } | { url: string; headers?: Record<string, string> };

interface Connection {
  client: Client;
  disconnect: () => Promise<void>;
}

export async function connect(entry: Entry): Promise<Connection> {
  if ("url" in entry) throw new Error("This client can only start a command.");

  const client = new Client({ name: "minimal", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ ...entry, cwd: import.meta.dirname }));
  return { client, disconnect: () => client.close() };
}
