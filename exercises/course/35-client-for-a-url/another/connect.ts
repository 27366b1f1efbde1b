// This answer gives the transports a fetch of its own, which adds the headers and notes the status.
import * as mcp from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export type Entry = { command?: string; args?: string[]; url?: string; headers?: object };

export async function connect({ command = "", args, url, headers = {} }: Entry) {
  let status = 0;
  const withHeaders: mcp.FetchLike = async (address, init) => {
    const all = new Headers(init?.headers);
    for (const [name, value] of Object.entries(headers)) all.set(name, value);
    const response = await fetch(address, { ...init, headers: all });
    status = response.status;
    return response;
  };
  const transports: mcp.Transport[] = url
    ? [mcp.StreamableHTTPClientTransport, mcp.SSEClientTransport].map(
        (Kind) => new Kind(new URL(url), { fetch: withHeaders }),
      )
    : [new StdioClientTransport({ command, args, cwd: import.meta.dirname })];

  for (const transport of transports) {
    const client = new mcp.Client({ name: "minimal", version: "1.0.0" });
    try {
      await client.connect(transport);
    } catch (error) {
      if ([404, 405].includes(status)) continue;
      throw status === 401 ? new Error("Sign in again (HTTP 401).") : error;
    }
    const disconnect = async () => {
      const session = transport.sessionId;
      if (url && session)
        await withHeaders(url, { method: "DELETE", headers: { "mcp-session-id": session } });
      await client.close();
    };
    return { client, disconnect };
  }
  throw new Error(`There is no MCP server at ${url}.`);
}
