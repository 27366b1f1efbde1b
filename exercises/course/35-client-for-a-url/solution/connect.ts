import {
  Client,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export type Entry =
  { command: string; args?: string[] } | { url: string; headers?: Record<string, string> };

interface Connection {
  client: Client;
  disconnect: () => Promise<void>;
}

async function open(transport: Transport): Promise<Connection> {
  const client = new Client({ name: "minimal", version: "1.0.0" });
  await client.connect(transport);

  async function disconnect(): Promise<void> {
    try {
      if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession();
    } finally {
      await client.close();
    }
  }
  return { client, disconnect };
}

export async function connect(entry: Entry): Promise<Connection> {
  if ("command" in entry)
    return open(new StdioClientTransport({ ...entry, cwd: import.meta.dirname }));

  const url = new URL(entry.url);
  const options = { requestInit: { headers: entry.headers } };
  try {
    return await open(new StreamableHTTPClientTransport(url, options));
  } catch (error) {
    const status = error instanceof SdkHttpError ? error.status : undefined;
    // A refusal is no sign of an old server, and a second failure would hide the first one's cause.
    if (status === 404 || status === 405) return open(new SSEClientTransport(url, options));
    if (status !== 401) throw error;
    throw new Error("The server answered 401. Put a valid token in the entry's headers.");
  }
}
