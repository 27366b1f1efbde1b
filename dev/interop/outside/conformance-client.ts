// What the conformance suite starts for each client scenario. It only writes a config and runs
// `larkspur`: `inspect` first, and then a request for everything that the server offers.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

interface Context {
  client_id?: string;
  client_secret?: string;
  toolCalls?: { name: string; arguments: object }[];
}

interface Offered {
  tools: {
    name: string;
    exposedAs: string | null;
    parameters: { properties?: Record<string, { type?: string }> };
  }[];
  resources: { uri: string }[];
  prompts: { name: string }[];
}

/** The scenario for metadata documents expects this address. Another would try to fetch it. */
const clientMetadataUrl = process.env.MCP_CONFORMANCE_SCENARIO?.includes("cimd")
  ? "https://conformance-test.local/client-metadata.json"
  : undefined;
const SAMPLES: Record<string, unknown> = { number: 2, integer: 2, boolean: true, string: "text" };

const context: Context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const home = mkdtempSync(join(tmpdir(), "larkspur-conformance-"));
process.on("exit", () => rmSync(home, { recursive: true }));
const config = join(home, "config.json");
const oauth = {
  clientId: context.client_id,
  clientSecret: context.client_secret,
  clientMetadataUrl,
};
writeFileSync(
  config,
  JSON.stringify({ mcpServers: { suite: { type: "http", url: process.argv.at(-1), oauth } } }),
);

function larkspur(command: string, ...args: string[]): string {
  const launcher = join(import.meta.dirname, "../../../cli/launcher/larkspur.js");
  const { status, stdout } = spawnSync(
    process.execPath,
    [launcher, command, "suite", "--config", config, "--login", ...args],
    {
      env: { ...process.env, LARKSPUR_HOME: home },
      stdio: ["ignore", "pipe", "inherit"],
      encoding: "utf8",
    },
  );
  process.exitCode ||= status ?? 1;
  return stdout;
}

const [server]: Offered[] = JSON.parse(larkspur("inspect", "--json") || "{}").servers ?? [];
const calls =
  context.toolCalls ??
  (server?.tools ?? [])
    .filter(({ exposedAs }) => exposedAs)
    .map(({ name, parameters }) => ({
      name,
      arguments: Object.fromEntries(
        Object.entries(parameters.properties ?? {}).map(([key, { type = "" }]) => [
          key,
          SAMPLES[type],
        ]),
      ),
    }));
for (const call of calls)
  larkspur("call", call.name, JSON.stringify(call.arguments), "--answers", '{"confirmed": true}');
for (const { uri } of server?.resources ?? []) larkspur("read", uri);
for (const { name } of server?.prompts ?? []) larkspur("prompt", name);
