import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { COMPILE_CACHE } from "../src/program.ts";
import { scratchFolder } from "../src/scratch.ts";
import { larkspur } from "./in-process.ts";

/** The to-do server, bundled: finding the SDK's files would take most of each of its many starts. */
export const TODO = bundled("todo-server.js");

function bundled(name) {
  const fixtures = join(import.meta.dirname, "../fixtures");
  const outfile = join(fixtures, "dist", name);
  const [{ text }] = buildSync({
    entryPoints: [join(fixtures, name)],
    ...{ bundle: true, platform: "node", format: "esm", write: false },
  }).outputFiles;
  // Another worker's test may be running this file, or watching it for a save.
  if (existsSync(outfile) && readFileSync(outfile, "utf8") === text) return outfile;
  mkdirSync(dirname(outfile), { recursive: true });
  writeFileSync(`${outfile}.${process.pid}`, text);
  renameSync(`${outfile}.${process.pid}`, outfile);
  return outfile;
}

export const ADD_AND_GET = [
  { tool: "add_todo", arguments: { title: "Buy tea" } },
  { tool: "get_todo", arguments: { id: "{{1.structuredContent.id}}" } },
];

/**
 * A server author's project folder, with ways to run commands in it. Its `mcp.json` has a to-do
 * server for each set of variables in `servers`.
 */
export function authorsFolder(servers = {}, calls = ADD_AND_GET) {
  const cwd = scratchFolder({ "calls.json": JSON.stringify(calls) });
  const env = { LARKSPUR_HOME: scratchFolder() };
  const write = (name, value) =>
    writeFileSync(join(cwd, name), typeof value === "string" ? value : JSON.stringify(value));
  const configure = (all, file = "mcp.json") => {
    const entries = Object.entries(all).map(([name, own]) => [
      name,
      { command: process.execPath, args: [TODO], env: { ...COMPILE_CACHE, ...own } },
    ]);
    write(file, { mcpServers: Object.fromEntries(entries) });
  };
  configure(servers);
  const run = (args, input = "") =>
    larkspur([...args, ...(args.includes("--config") ? [] : ["--config", "mcp.json"])], {
      cwd,
      env,
      input,
    });
  const compare = async (...args) => {
    const { stdout, ...outcome } = await run(["compare", "--json", ...args]);
    return { ...outcome, ...JSON.parse(stdout || "{}") };
  };
  return {
    cwd,
    env,
    run,
    compare,
    write,
    configure,
    read: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}
