// The programs that the benchmarks run, each as a real process on the Node that runs the benchmark.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const LARKSPUR = join(import.meta.dirname, "../../cli/launcher/larkspur.js");
/** The folder of public data, which is not part of this project. */
export const TEST_DATA =
  process.env.LARKSPUR_TEST_DATA ?? join(import.meta.dirname, "../../../shared/data");
export const SERVER_FILESYSTEM = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"),
);
export const SERVER_MEMORY = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-memory/dist/index.js"),
);

export interface Server {
  client: Client;
  pid: number;
  /**
   * Calls a tool, and returns its structured result. It throws at a failure, which must not be
   * timed as an answer.
   */
  call: (tool: string, input: Record<string, unknown>) => Promise<unknown>;
}

export async function startServer(
  args: string[],
  env: Record<string, string> = {},
): Promise<Server> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env,
    stderr: "ignore",
    // `server-memory` returns every match, whole, which can be far over the SDK's usual limit.
    maxBufferSize: 500e6,
  });
  const client = new Client({ name: "bench", version: "1.0.0" });
  await client.connect(transport);
  const call: Server["call"] = async (name, input) => {
    const result = await client.callTool({ name, arguments: input }, { timeout: 600_000 });
    if (result.isError) throw new Error(JSON.stringify(result.content));
    return result.structuredContent;
  };
  return { client, call, pid: transport.pid ?? 0 };
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "larkspur-bench-"));
  return work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}
