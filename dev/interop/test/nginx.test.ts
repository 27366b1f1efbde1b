// Runs the very config that docs/deployment.md shows. Only its ports are changed.
// @module-tag slow
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectOverHttp, serveOverHttp } from "@larkspur/testing/http";
import { deadOrigin } from "@larkspur/testing/loopback";
import { LARKSPUR } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { codeBlocks } from "../src/markdown.ts";
import { ROOT, TOKENS, tokensOption } from "../src/servers.ts";

const CLIENTS = 50;
const SEARCHES_EACH = 10;
const QUERIES = ["refund", "lost parcel", "warranty", "damaged item", "tracking number"];

// Debian keeps it outside an ordinary user's PATH.
const NGINX = ["nginx", "/usr/sbin/nginx"].find((path) => spawnSync(path, ["-v"]).status === 0);

/** What Debian's nginx.conf is to the site: here one process, with all its files in one folder. */
const MAIN_CONFIG = `
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
  log_format tries '$upstream_addr $upstream_status';
  access_log access.log tries;
  client_body_temp_path temp;
  proxy_temp_path temp;
  fastcgi_temp_path temp;
  uwsgi_temp_path temp;
  scgi_temp_path temp;
  include site.conf;
}`;

beforeEach(({ skip }) => {
  // CI fetches nginx, so there its absence is a failure.
  skip(!NGINX && !process.env.CI, "needs nginx: apt-get install nginx");
  if (!NGINX) throw new Error("nginx is not on PATH.");
});

async function startNginx(replicas: URL[]): Promise<{ url: URL; log: string }> {
  const url = new URL("/mcp", await deadOrigin());
  const [documented = ""] = codeBlocks(
    readFileSync(join(ROOT, "docs/deployment.md"), "utf8"),
    "nginx",
  );
  const hosts = { 8080: url.host, 3001: replicas[0]?.host, 3002: replicas[1]?.host };
  const site = documented.replace(/127\.0\.0\.1:(\d+)/g, (_, port) => hosts[port]);
  expect(site.match(/^\s*listen .*/gm)?.map((line) => line.trim())).toEqual([
    `listen ${url.host};`,
  ]);

  const folder = scratchFolder({ "nginx.conf": MAIN_CONFIG, "site.conf": site });
  const child = spawn(NGINX, ["-p", `${folder}/`, "-c", "nginx.conf", "-e", "error.log"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  await expect.poll(async () => (await fetch(new URL("/health", url))).status).toBe(200);
  return { url, log: join(folder, "access.log") };
}

test.for(["SIGKILL", "SIGTERM"] as const)(
  "no search fails behind nginx when one of two replicas gets %s",
  async (signal) => {
    const env = { LARKSPUR_HOME: scratchFolder() };
    const args = ["serve", "handbook", "--allowed-host", "mcp.example.com", ...tokensOption()];
    const doomed = await serveOverHttp(LARKSPUR, args, { env });
    const survivor = await serveOverHttp(LARKSPUR, args, { env });
    const { url, log } = await startNginx([doomed.url, survivor.url]);

    const clients = await Promise.all(
      Array.from({ length: CLIENTS }, (_, index) =>
        connectOverHttp(url, { token: TOKENS.reader, protocol: index % 2 ? "modern" : "legacy" }),
      ),
    );
    const answers: { query: string; found: unknown }[] = [];
    const search = (client: (typeof clients)[number], query: string): Promise<unknown> =>
      client
        .callTool({ name: "search_handbook", arguments: { query } })
        .then((result) => result.structuredContent ?? result, String);
    await Promise.all(
      clients.map(async (client, index) => {
        for (let round = 0; round < SEARCHES_EACH; round++) {
          const query = QUERIES[(index + round) % QUERIES.length];
          answers.push({ query, found: await search(client, query) });
          if (answers.length === (CLIENTS * SEARCHES_EACH) / 2) doomed.child.kill(signal);
        }
      }),
    );

    const direct = await connectOverHttp(survivor.url, { token: TOKENS.reader });
    for (const query of QUERIES) {
      const found = await search(direct, query);
      expect(found).toHaveProperty("chunks.0.text");
      expect(answers.filter((answer) => answer.query === query)).toEqual(
        Array((CLIENTS * SEARCHES_EACH) / QUERIES.length).fill({ query, found }),
      );
    }

    // The lost replica had been serving, and some of its requests were sent on to the other.
    const tries = readFileSync(log, "utf8");
    expect(tries).toContain(`\n${doomed.url.host} 200`);
    expect(tries).toContain(`${doomed.url.host}, ${survivor.url.host}`);
    expect((await doomed.done).status).toBe(signal === "SIGTERM" ? 0 : null);
  },
);

test("the last replica answers a request that waited on an idle connection while it was busy", async () => {
  const env = { LARKSPUR_HOME: scratchFolder() };
  const replica = await serveOverHttp(LARKSPUR, ["serve", "handbook"], { env });
  const { url } = await startNginx([replica.url, new URL(await deadOrigin())]);
  const health = async () => (await fetch(new URL("/health", url))).status;

  // A stopped process stands for one that is too busy to read. The pause is longer than the time
  // for which Node keeps an idle connection by default.
  await sleep(200);
  replica.child.kill("SIGSTOP");
  const waiting = health();
  await sleep(7000);
  replica.child.kill("SIGCONT");
  expect([await waiting, await health(), await health()]).toEqual([200, 200, 200]);
});
