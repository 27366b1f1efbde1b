// The MCP project's reference servers, filesystem and fetch. They are other people's code, so a
// recording stands in for each until the user asks to run it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { scratchFolder } from "@larkspur/compare/scratch";
import { parseSnapshot } from "@larkspur/compare/snapshot/file";
import type { ServerEntry } from "@larkspur/host/entry";
import { networkEnv } from "@larkspur/platform/network";
import fetchSnapshot from "../recorded/fetch.snapshot.json" with { type: "json" };
import filesystemSnapshot from "../recorded/filesystem.snapshot.json" with { type: "json" };
import type { Recording, Registration } from "./registration.ts";

export function filesystemServer(id: string, seed: Record<string, string>): Registration {
  const recording = {
    package: "@modelcontextprotocol/server-filesystem",
    version: "2.0.1",
    snapshot: parseSnapshot(filesystemSnapshot),
  };
  const folder = scratchFolder();

  const pinned = `${recording.package}@${recording.version}`;
  const installed = installedCopy(recording);
  return {
    id,
    entry: installed
      ? program(id, process.execPath, [installed, folder])
      : program(id, "npx", ["-y", pinned, folder]),
    origin: "reference",
    shows: `Reads and writes a folder that holds ${Object.keys(seed)}.`,
    note: `A reference server, on a scratch folder.`,
    folder,
    seed,
    recording,
    starting: installed ? "Runs the installed copy." : "Downloads and runs it with npx.",
  };
}

export function fetchServer(): Registration {
  const recording = {
    package: "mcp-server-fetch",
    version: "2026.10.24",
    snapshot: parseSnapshot(fetchSnapshot),
  };
  return {
    id: "fetch",
    entry: program("fetch", "uvx", [`${recording.package}==${recording.version}`]),
    origin: "reference",
    shows: "Reads a web page.",
    note: "A reference server that reads web pages.",
    recording,
    starting: "Downloads and runs it with uvx.",
  };
}

function program(name: string, command: string, args: string[]): ServerEntry {
  return {
    name,
    isScratch: true,
    // In the working folder, someone else's `.npmrc` or `uv.toml` could choose what is downloaded and run.
    transport: { type: "stdio", command, args, env: networkEnv(process.env), cwd: homedir() },
  };
}

/**
 * The path of the package's program, if the recorded version is installed, as it is in a clone of
 * Larkspur.
 */
function installedCopy({ package: name, version }: Recording): string | undefined {
  try {
    const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`);
    const isSame = JSON.parse(readFileSync(manifest, "utf8")).version === version;
    return isSame ? join(dirname(manifest), "dist/index.js") : undefined;
  } catch {
    return undefined;
  }
}
