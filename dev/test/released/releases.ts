// What the recipes and the tests share: the releases, their stores, and ways to run a program on them.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { startPostgres } from "@larkspur/testing/postgres";
import { type Launch, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect } from "vitest";

export const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d+\.\d+/.test(name));

export function fixture(release: string, path = "") {
  return join(import.meta.dirname, release, path);
}

/** The releases that had a format, which are those with its fixture. */
export function releasesWith(path: string) {
  const releases = RELEASES.filter((release) => existsSync(fixture(release, path)));
  if (releases.length === 0) throw new Error(`No release has ${path}.`);
  return releases;
}

export function recorded(release: string, path: string) {
  return JSON.parse(readFileSync(fixture(release, path), "utf8"));
}

/** Copies a fixture, or a folder of them, into a scratch folder. What was gzipped is unpacked. */
export function copyOf(release: string, path: string) {
  const copy = join(scratchFolder(), path.replace(/\.gz$/, ""));
  if (path.endsWith(".gz")) writeFileSync(copy, gunzipSync(readFileSync(fixture(release, path))));
  else cpSync(fixture(release, path), copy, { recursive: true });
  return copy;
}

/** For each kind of store, a function that gives the `--store` of a fresh copy of the threads. */
export const STORES = {
  async sqlite(release: string) {
    return () => copyOf(release, "threads.db.gz");
  },
  async postgres(release: string, context) {
    const { url, sql } = await startPostgres(context);
    const dump = copyOf(release, "threads.sql.gz");
    return () => {
      sql("DROP SCHEMA IF EXISTS larkspur CASCADE");
      sql(`\\i '${dump}'`);
      // The dump is one transaction, so this fails unless all of it was loaded.
      sql("SELECT version FROM larkspur.format");
      return url;
    };
  },
};

/** The server of the stored threads. An approval holds a hash of its tool, so these never change. */
export const TOOLS = [
  {
    name: "send",
    description: "Sends a parcel.",
    inputSchema: { type: "object", properties: { to: { type: "string" } }, required: ["to"] },
  },
  ...["reply", "large", "hang", "elicit"].map((name) => ({
    name,
    inputSchema: { type: "object", properties: {} },
  })),
];

/** The flags that give a chat that server, and what has reached the server since. */
export function mailServer() {
  const { log, seen } = oddLog();
  return {
    config: ["--config", configFile({ mail: oddServer({ name: "mail", log, tools: TOOLS }) })],
    seen,
    calls: () => seen("tools/call").map(({ params }) => [params.name, params.arguments]),
  };
}

/** A config entry for `shop-server.ts`. */
export function shopServer(...args: string[]) {
  return {
    command: process.execPath,
    args: [join(import.meta.dirname, "shop-server.ts"), ...args],
  };
}

/** A config with the shop as it was recorded, and as it is after a change. */
export const SHOP_CONFIG = JSON.stringify({
  mcpServers: { shop: shopServer(), changed: shopServer("changed") },
});

/** A folder with that config as `config.json`. */
export function shopFolder() {
  return scratchFolder({ "config.json": SHOP_CONFIG });
}

export const ELICITATION = {
  message: "Which door?",
  requestedSchema: { type: "object", properties: { door: { type: "string" } } },
};

/** Runs a Larkspur, old or new, to its end, and returns its stdout. The status must be as given. */
export async function printed(
  program: URL,
  args: string[],
  { lines = [], status = 0, ...launch }: Launch & { lines?: string[]; status?: number } = {},
) {
  const { child, done } = startScript(program, args, launch);
  child.stdin.end(lines.map((line) => `${line}\n`).join(""));
  const outcome = await done;
  expect(outcome.status, `${args.join(" ")}\n${outcome.stderr}${outcome.stdout}`).toBe(status);
  return outcome.stdout;
}

export function jsonLines(text: string) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A request's messages after the system's. A call's arguments count by value, not by spacing. */
export function historyIn({ messages }) {
  return messages.slice(1).map(({ role, content, tool_calls, tool_call_id }) => ({
    role,
    content: content ?? "",
    ...(tool_call_id && { answers: tool_call_id }),
    ...(tool_calls && {
      calls: tool_calls.map(({ id, function: call }) => [
        id,
        call.name,
        JSON.parse(call.arguments),
      ]),
    }),
  }));
}

/** Does the work for each item, two at a time, since it is mostly the starting of processes. */
export async function eachOf<Item>(items: Item[], work: (item: Item) => Promise<unknown>) {
  const waiting = items.values();
  const worker = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all([worker(), worker()]);
}
