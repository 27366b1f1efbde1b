import { join } from "node:path";
import { serveOverHttp } from "@larkspur/testing/http";
import { configFile, oddLog } from "@larkspur/testing/odd";
import { isolatedEnv, LARKSPUR } from "@larkspur/testing/program";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";

export const ERAS = ["legacy", "modern"];

/** The arguments that serve a config's entry. */
export const serving = (entry) => ["serve", "it", "--config", configFile({ it: entry })];

/** The arguments that serve `fixtures/behind.js` on one protocol, and the way to read its log. */
export function behind(era) {
  const { log, seen } = oddLog();
  const args = [join(import.meta.dirname, "fixtures/behind.js"), log];
  return { args: [...serving({ command: process.execPath, args }), "--protocol", era], seen };
}

/** A client that answers each question with its own name, and keeps what it was sent. */
export async function callerOf(transport, era, name = "Ada") {
  const mode = era === "modern" ? { pin: "2026-07-28" } : era;
  const client = new Client(
    { name, version: "1" },
    { versionNegotiation: { mode }, capabilities: { elicitation: { form: {} } } },
  );
  const [heard, asked] = [[], []];
  client.fallbackNotificationHandler = async ({ method, params }) =>
    void heard.push(
      [method.replace("notifications/", ""), params?.uri ?? params?.data].join(" ").trim(),
    );
  client.setRequestHandler("elicitation/create", ({ params }) => {
    asked.push(params.message);
    return { action: "accept", content: { name } };
  });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = async (tool, args = {}, options = {}) =>
    (await client.callTool({ name: tool, arguments: args }, options)).content[0].text;
  return { client, call, heard, asked };
}

export function overHttp(url, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  return new StreamableHTTPClientTransport(url, { requestInit: { headers } });
}

export async function transportTo(args, wire) {
  if (wire === "http") return overHttp((await serveOverHttp(LARKSPUR, args)).url);
  const program = { command: process.execPath, args: [LARKSPUR.pathname, ...args] };
  return new StdioClientTransport({ ...program, env: isolatedEnv(), stderr: "ignore" });
}
