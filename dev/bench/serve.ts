// A call through `larkspur serve --http`, beside the same call through two other proxies, and then
// many clients at once. Each proxy runs `server-memory`, and all listen on loopback. Linux only.
//
//   npm run bench:serve -- [ROUNDS]
import { type ChildProcess, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { shellWord } from "../../packages/platform/src/format.ts";
import { cpuOf, interleave, machine, median, timed } from "./measure.ts";
import { inScratchFolder, LARKSPUR, SERVER_MEMORY } from "./programs.ts";

const ROUNDS = Number(process.argv[2] ?? 1500);
const CROWD = { clients: 100, callsEach: 20 };

const PEERS = join(import.meta.dirname, "proxies");
const peer = (name: string): string => join(PEERS, "node_modules/.bin", name);
const SERVER = [process.execPath, SERVER_MEMORY];
const SERVER_LINE = SERVER.map((word) => shellWord(word)).join(" ");

const PROXIES: Record<string, (port: string) => string[]> = {
  larkspur: (port) => [LARKSPUR, "serve", SERVER_LINE, "--http", port],
  // Without `--stateful`, it would start the server again for each call.
  supergateway: (port) => [
    ...["--import", import.meta.resolve("./peers/listen-on-loopback.ts"), peer("supergateway")],
    ...["--stdio", SERVER_LINE, "--outputTransport", "streamableHttp", "--stateful"],
    ...["--logLevel", "none", "--port", port],
  ],
  "mcp-proxy": (port) => [
    peer("mcp-proxy"),
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--",
    ...SERVER,
  ],
};

const children = new Map<URL | undefined, ChildProcess>();

async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return String(port);
}

async function start(name: string, home: string): Promise<URL> {
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: home, LARKSPUR_HOME: home };
  const args = PROXIES[name]?.(port) ?? [];
  // supergateway stops when its input ends, so that stays open.
  const child = spawn(process.execPath, args, {
    env,
    cwd: home,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const url = new URL(`http://127.0.0.1:${port}/mcp`);
  children.set(url, child);
  while (!(await fetch(url.origin).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`${name} exited with status ${child.exitCode}.`);
    await sleep(50);
  }
  return url;
}

async function connect(url: URL, era: string): Promise<Client> {
  const mode = era === "modern" ? { pin: "2026-07-28" } : "legacy";
  const client = new Client({ name: "bench", version: "1.0.0" }, { versionNegotiation: { mode } });
  await client.connect(new StreamableHTTPClientTransport(url));
  return client;
}

async function call(client: Client): Promise<void> {
  const result = await client.callTool({ name: "read_graph", arguments: {} });
  if (result.isError || !result.structuredContent) throw new Error(JSON.stringify(result));
}

/** Prints the median time of a call, and its mean CPU time. `urls` starts with ours. */
async function compareCalls(work: string, era: string, urls: (URL | undefined)[]): Promise<void> {
  const clients = await Promise.all(urls.map((url) => url && connect(url, era)));
  const calls = clients.map((client) => () => client && call(client));
  await interleave(ROUNDS / 2, calls);
  const cpu = (): number[] => urls.map((url) => (url ? cpuOf(children.get(url)?.pid ?? 0) : 0));
  const before = cpu();
  const times = await interleave(ROUNDS, calls);
  const used = cpu().map((now, i) => (now - (before[i] ?? 0)) / ROUNDS);
  for (const [label, figures] of [
    [work, times.map(median)],
    ["… the proxy's own CPU time", used],
  ] as const) {
    const cells = figures.map((each, i) => (clients[i] ? `${each.toFixed(2)} ms` : ""));
    console.log(`| ${[label, ...cells].join(" | ")} |`);
  }
  await Promise.all(clients.map((client) => client?.close()));
}

async function crowd(url: URL): Promise<void> {
  const errors: unknown[] = [];
  const visit = async (_: unknown, index: number): Promise<void> => {
    const client = await connect(url, index % 2 ? "modern" : "legacy");
    for (let n = 0; n < CROWD.callsEach; n++)
      await call(client).catch((error) => errors.push(error));
    await client.close();
  };
  const took = await timed(() => Promise.all(Array.from({ length: CROWD.clients }, visit)));
  console.log(
    `\n${CROWD.clients} clients at once, half on each protocol, made ${CROWD.callsEach} calls each through Larkspur in ${(took / 1000).toFixed(1)} s, with ${errors.length} errors.`,
  );
  if (errors.length > 0) throw errors[0];
}

if (!["supergateway", "mcp-proxy"].map(peer).every(existsSync))
  execSync("npm ci --loglevel=error", { cwd: PEERS, stdio: ["ignore", 2, 2] });

await inScratchFolder(async (home) => {
  try {
    const ours = await start("larkspur", home);
    const supergateway = await start("supergateway", home);
    const mcpProxy = await start("mcp-proxy", home);
    console.log(
      `${machine()}\n\n| Work | Larkspur | supergateway | mcp-proxy |\n|---|---|---|---|`,
    );
    await compareCalls("A call, on the older protocol", "legacy", [ours, supergateway, mcpProxy]);
    // supergateway speaks only the older protocol.
    await compareCalls("A call, on 2026-07-28", "modern", [ours, undefined, mcpProxy]);
    await crowd(ours);
  } finally {
    const running = [...children.values()].filter((child) => child.kill());
    await Promise.all(running.map((child) => once(child, "exit")));
  }
});
