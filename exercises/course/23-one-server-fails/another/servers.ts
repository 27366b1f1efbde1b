// This answer starts all the servers at the same time, and reports the failures afterwards.
import { Client, type Tool } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

type Config = Record<string, { command: string; args?: string[] }>;

interface Server {
  client: Client;
  tools: Tool[];
}

async function connect(entry: Config[string]): Promise<Server> {
  const transport = new StdioClientTransport({ ...entry, cwd: import.meta.dirname });
  const client = new Client({ name: "minimal", version: "1.0.0" });
  await client.connect(transport);
  return client.listTools().then(
    ({ tools }) => ({ client, tools }),
    (error) => transport.close().then(() => Promise.reject(error)),
  );
}

export async function connectAll(config: Config): Promise<Server[]> {
  const names = Object.keys(config);
  const outcomes = await Promise.allSettled(Object.values(config).map(connect));
  return outcomes.flatMap((outcome, i) => {
    const works = outcome.status === "fulfilled";
    console.warn(`${names[i]}: ${works ? "ready" : outcome.reason.message}`);
    return works ? [outcome.value] : [];
  });
}
