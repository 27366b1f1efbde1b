#!/usr/bin/env node
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { serveHttp } from "./serve/http.ts";
import { logError } from "./serve/log.ts";
import { readOptions } from "./serve/options.ts";
import { createServer } from "./server.ts";

const { http } = readOptions();

if (http) {
  await serveHttp(createServer, http);
} else {
  // Stdout carries the protocol, so whatever is meant for a person goes to stderr.
  serveStdio(createServer, { onerror: logError });
  if (process.stdin.isTTY) console.error("Waiting for an MCP client on stdin. Ctrl-C stops it.");
}
