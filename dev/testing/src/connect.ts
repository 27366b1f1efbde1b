import { fileURLToPath } from "node:url";
import { type CallToolResult, Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { COMPILE_CACHE } from "./program.ts";
import { scratchFolder } from "./scratch.ts";

interface Launch {
  args?: string[];
  env?: Record<string, string>;
  /** `modern` is 2026-07-28, and `legacy` the `initialize` handshake before it. */
  protocol?: "legacy" | "modern";
}

/**
 * Starts a server as a real process and connects the SDK's own client to it, until the test ends.
 * It runs in an empty folder, with an empty `LARKSPUR_HOME` unless `env` names one.
 */
export async function connectTo(
  main: URL,
  { args = [], env = {}, protocol = "legacy" }: Launch = {},
): Promise<{ client: Client; stderr: () => string; pid: number | null }> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [fileURLToPath(main), ...args],
    env: { ...COMPILE_CACHE, LARKSPUR_HOME: scratchFolder(), ...env },
    cwd: scratchFolder(),
    stderr: "pipe",
  });
  let stderr = "";
  transport.stderr?.on("data", (chunk) => {
    stderr += chunk;
  });

  const mode = protocol === "modern" ? { pin: "2026-07-28" } : "legacy";
  const client = new Client({ name: "test", version: "1.0.0" }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  await client.connect(transport).catch((cause) => {
    throw new Error(`The server did not start:\n${stderr}`, { cause });
  });
  return { client, stderr: () => stderr, pid: transport.pid };
}

/** The text blocks of a tool's result, joined. */
export function textOf(result: CallToolResult): string {
  return result.content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
}
