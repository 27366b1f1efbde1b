import type { Writable } from "node:stream";

/**
 * Opens a session and sends one request, with no client. An SDK client kills a server that outlives
 * its input, which would hide the very fault that such a test looks for.
 */
export function requestByHand(stdin: Writable, method: string, params?: object): void {
  const hello = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  };
  for (const message of [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: 2, method, params },
  ]) {
    stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }
}
