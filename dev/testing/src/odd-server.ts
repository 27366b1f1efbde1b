// A server that misbehaves in the ways that a test asks for, through `oddServer` in odd.ts. It uses
// no SDK, since an SDK would prevent that.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Oddities } from "./odd.ts";

type Json = Record<string, unknown>;

const odd: Oddities = JSON.parse(process.argv[2] ?? "{}");
const send = (message: Json): boolean =>
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const text = (value: string): Json => ({ content: [{ type: "text", text: value }] });
const replies = new Map<unknown, (result: unknown) => void>();
let ticks = 0;

function record(event: string, details: Json = {}): void {
  if (odd.log)
    appendFileSync(
      odd.log,
      `${JSON.stringify({ event, pid: process.pid, name: odd.name, ...details })}\n`,
    );
}

/** What each tool does. A tool of any other name says which server it reached, and with what. */
const BEHAVIOURS: Record<string, (args: Json, meta: Json) => Json | Promise<Json>> = {
  reply: (args) => ({ content: [], ...args }),
  large: ({ bytes }) => text("x".repeat(Number(bytes))),
  env: () =>
    text(JSON.stringify({ env: process.env, cwd: process.cwd(), argv: process.argv.slice(3) })),
  tick: ({ modulo = 1000 }) => text(String(ticks++ % Number(modulo))),
  hang: () => new Promise(() => {}),
  die: () => {
    console.error("out of cheese");
    process.exit(7);
  },
  slow: async ({ steps, pause, thenHang }, { progressToken }) => {
    for (let progress = 1; progress <= Number(steps); progress++) {
      send({
        method: "notifications/progress",
        params: { progressToken, progress, total: steps, message: "Churning" },
      });
      await sleep(Number(pause));
    }
    return thenHang ? new Promise(() => {}) : text("churned");
  },
  become: ({ tools }) => {
    odd.tools = Array.isArray(tools) ? tools : [];
    send({ method: "notifications/tools/list_changed" });
    return text("changed");
  },
  elicit: async (params) => {
    const id = `ask-${replies.size}`;
    send({ id, method: "elicitation/create", params });
    return text(JSON.stringify(await new Promise((resolve) => replies.set(id, resolve))));
  },
};

function listTools(cursor = "0"): Json {
  const given = odd.toolsFile ? JSON.parse(readFileSync(odd.toolsFile, "utf8")) : odd.tools;
  const all = (given ?? Object.keys(BEHAVIOURS)).map((tool: string | Json) => ({
    inputSchema: { type: "object", properties: {} },
    ...(typeof tool === "string" ? { name: tool } : tool),
  }));
  if (odd.emptyCursor)
    return cursor === "" ? { tools: all.slice(1) } : { tools: all.slice(0, 1), nextCursor: "" };
  const end = Number(cursor) + (odd.pageSize ?? all.length);
  const nextCursor = end < all.length ? String(end) : odd.cursorLoops ? "0" : undefined;
  return { tools: all.slice(Number(cursor), end), nextCursor };
}

async function handle(line: string): Promise<unknown> {
  const { id, method, params = {}, result } = JSON.parse(line);
  record(method ?? "reply", { params });
  if (!method) return replies.get(id)?.(result);
  if (id === undefined || odd.silent) return;

  if (method === "server/discover" && odd.discover === "ignore") return;
  if (method === "server/discover" && odd.discover === "exit") process.exit(1);
  if (method === "tools/list") return send({ id, result: listTools(params.cursor) });
  if (method === "initialize") {
    const capabilities = { tools: odd.undeclared ? {} : { listChanged: true } };
    const serverInfo = { name: "odd", version: "1.0.0" };
    return send({
      id,
      result: {
        protocolVersion: params.protocolVersion,
        capabilities,
        serverInfo,
        instructions: odd.instructions,
      },
    });
  }
  if (method !== "tools/call")
    return send({ id, error: { code: -32601, message: "Method not found" } });

  const { name, arguments: args = {}, _meta = {} } = params;
  const answer = await BEHAVIOURS[name]?.(args, _meta);
  return send({
    id,
    result: answer ?? text(`${odd.name ?? "odd"} ran ${name} with ${JSON.stringify(args)}`),
  });
}

record("start");
process.stderr.write(odd.stderr ?? "");
process.stdout.write(odd.banner ?? "");
if (odd.exitWith !== undefined) process.exit(odd.exitWith);
if (odd.stubborn) process.on("SIGTERM", () => {});
while (odd.waitForFile && !existsSync(odd.waitForFile)) await sleep(20);

createInterface({ input: process.stdin })
  .on("line", handle)
  .on("close", () => {
    record("end");
    // A stubborn server stays long enough for any test, but not for ever if the test fails to kill
    // it.
    setTimeout(() => process.exit(), odd.stubborn ? 90_000 : 0);
  });
