// The heap of `read --follow` and of a chat, after a garbage collection, as a resource's updates add up.
//
//   npm run bench:updates -- [UPDATES]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const URI = "count://now";
const ROUNDS = 4;
const LARKSPUR = join(import.meta.dirname, "../../cli/launcher/larkspur.js");
const REPORT_HEAP = `data:text/javascript,process.on("SIGUSR2", () => { gc(); console.error("heap", process.memoryUsage().heapUsed) })`;

/** A server that writes its process id to a file, and sends a round of updates at each SIGUSR2. */
function serve(pidFile: string, round: number): void {
  let count = 0;
  const server = new McpServer(
    { name: "counter", version: "1" },
    { capabilities: { resources: { subscribe: true } } },
  );
  server.registerResource("count", URI, {}, () => ({ contents: [{ uri: URI, text: `${count}` }] }));
  serveStdio(() => server);
  process.on("SIGUSR2", async () => {
    for (let sent = 0; sent < round; sent++) {
      await server.server.sendResourceUpdated({ uri: URI });
      if (++count % 100 === 0) await sleep(5);
    }
    console.error("sent");
  });
  writeFileSync(pidFile, `${process.pid}`);
}

async function measure(kind: "follow" | "chat", round: number): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "larkspur-updates-"));
  const [pidFile, config] = [join(home, "pid"), join(home, "config.json")];
  const counter = { command: process.execPath, args: [import.meta.filename, `${round}`, pidFile] };
  writeFileSync(config, JSON.stringify({ mcpServers: { counter } }));
  writeFileSync(join(home, "script.json"), '[{ "text": "Noted." }]');
  const args =
    kind === "follow" ? ["read", "counter", URI, "--follow"] : ["--model", "script:script.json"];
  const child = spawn(
    process.execPath,
    ["--expose-gc", "--import", REPORT_HEAP, LARKSPUR, ...args, "--config", config, "--logs"],
    { cwd: home, env: { ...process.env, LARKSPUR_HOME: home } },
  );
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  child.once("exit", (_, signal) => child.killed || console.error(log, signal));
  async function after(signalled: number | undefined, reply: RegExp): Promise<string> {
    log = "";
    process.kill(Number(signalled), "SIGUSR2");
    while (!reply.test(log)) await once(child.stderr, "data");
    return reply.exec(log)?.[1] ?? "";
  }

  child.stdin.write(`/resource ${URI} Look\n`);
  await once(child.stdout.resume(), "data");
  await sleep(2000);
  for (let done = 1; done <= ROUNDS; done++) {
    await after(Number(readFileSync(pidFile, "utf8")), /sent/);
    await sleep(1000);
    const megabytes = Number(await after(child.pid, /heap \D*(\d{6,})/)) / 2 ** 20;
    console.log(`${kind}: ${megabytes.toFixed(1)} MB after ${done * round} updates`);
  }
  child.kill();
  await once(child, "close");
  rmSync(home, { recursive: true });
}

const [updates = "100000", pidFile] = process.argv.slice(2);
if (pidFile) serve(pidFile, Number(updates));
else for (const kind of ["follow", "chat"] as const) await measure(kind, Number(updates) / ROUNDS);
