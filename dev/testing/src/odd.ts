import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./scratch.ts";

export interface Oddities {
  name?: string;
  /** Names or whole definitions. The default is one tool for each behaviour in `odd-server.ts`. */
  tools?: (string | object)[];
  /** A JSON file that holds the tools, and is read again at each listing. */
  toolsFile?: string;
  pageSize?: number;
  cursorLoops?: boolean;
  /** Gives the second page of tools the cursor "". */
  emptyCursor?: boolean;
  instructions?: string;
  /** Leaves `listChanged` out of the server's capabilities. */
  undeclared?: boolean;
  banner?: string;
  stderr?: string;
  exitWith?: number;
  silent?: boolean;
  /** Does not read its input until this file exists. */
  waitForFile?: string;
  discover?: "ignore" | "exit";
  /** Ignores both the end of its input and SIGTERM. */
  stubborn?: boolean;
  /** A file in which to record its start, its end and each message. */
  log?: string;
}

interface LogEntry {
  event: string;
  pid: number;
  name?: string;
  params?: { name?: string; arguments?: Record<string, unknown> };
}

/** A config entry for a server that misbehaves in the given ways. */
export function oddServer(oddities: Oddities = {}): { command: string; args: string[] } {
  return {
    command: process.execPath,
    args: [join(import.meta.dirname, "odd-start.js"), JSON.stringify(oddities)],
  };
}

/** A file for `log`, and the way to read one kind of event from it. */
export function oddLog(): { log: string; seen: (event: string) => LogEntry[] } {
  const log = join(scratchFolder(), "log.jsonl");
  const lines = (): string[] =>
    existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
  return {
    log,
    seen: (event) =>
      lines()
        .map((line) => JSON.parse(line))
        .filter((entry) => entry.event === event),
  };
}

/** Writes a config file with these servers, and returns its path. */
export function configFile(mcpServers: Record<string, unknown>): string {
  const file = join(scratchFolder(), "config.json");
  writeFileSync(file, JSON.stringify({ mcpServers }, null, 2));
  return file;
}
