// A tool with an effect that can be counted: the notes server appends a line for each call. It
// runs over HTTP, so it outlives the clients that are killed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { LARKSPUR } from "../programs.ts";
import { emptied } from "./run.ts";

export interface Ledger {
  url: string;
  /** A line for each call that has run since `clear`. */
  lines: () => string[];
  clear: () => void;
}

/** The arguments with which the tool `write` adds a line. */
export function appending(line: string): Record<string, string> {
  return { title: "Ledger", body: line, mode: "append" };
}

/** With an issuer, the server wants one of its tokens. */
export async function startLedger(folder: string, issuer?: string): Promise<Ledger> {
  const dir = emptied(join(folder, "ledger"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/mcp`;
  const guard = issuer ? ["--issuer", issuer, "--resource", url] : [];
  const args = [LARKSPUR, "serve", "notes", "--dir", dir, "--http", String(port), ...guard];
  const child = spawn(process.execPath, args, {
    cwd: folder,
    env: { LARKSPUR_HOME: join(folder, "ledger-home") },
    stdio: ["ignore", "ignore", "pipe"],
  });
  process.on("exit", () => child.kill());
  const [greeting] = await once(child.stderr, "data");
  if (!String(greeting).includes("listening")) throw new Error(String(greeting));

  const file = join(dir, "Ledger.md");
  return {
    url,
    lines: () => readFileSync(file, "utf8").split("\n").filter(Boolean),
    clear: () => writeFileSync(file, ""),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
