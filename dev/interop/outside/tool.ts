import { type Outcome, type Running, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";

export const LOOPBACK_ONLY = `--import=${new URL("./loopback-only.ts", import.meta.url)}`;

/** Starts an outside tool in an empty folder, away from the developer's files, keychain and network. */
export function startTool(script: URL, args: string[], more: Record<string, string> = {}): Running {
  const env = {
    ...more,
    HOME: scratchFolder(),
    MCP_INSPECTOR_SECRET_STORE: "memory",
    NODE_OPTIONS: LOOPBACK_ONLY,
  };
  return startScript(script, args, { env });
}

/** Runs an outside tool to its end, with no input. */
export function runTool(...given: Parameters<typeof startTool>): Promise<Outcome> {
  const { child, done } = startTool(...given);
  child.stdin.end();
  return done;
}
