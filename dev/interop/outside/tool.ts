import { type Outcome, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";

/** Runs an outside tool in an empty folder, away from the developer's files, keychain and network. */
export function runTool(
  script: URL,
  args: string[],
  more: Record<string, string> = {},
): Promise<Outcome> {
  const env = {
    ...more,
    HOME: scratchFolder(),
    MCP_INSPECTOR_SECRET_STORE: "memory",
    NODE_OPTIONS: `--import=${new URL("./loopback-only.ts", import.meta.url)}`,
  };
  const { child, done } = startScript(script, args, { env });
  child.stdin.end();
  return done;
}
