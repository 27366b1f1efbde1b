import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { createProject } from "@larkspur/scaffold";
import { copyProject } from "@larkspur/scaffold/lesson";
import { isNewEnough } from "../../launcher/version.js";
import { ROOT } from "../bundled.ts";

export function runNew(
  folder: string,
  { from, project }: { from?: string; project?: string },
): void {
  if (folder.trim() === "") throw new UsageError("DIR is empty. Name a folder for the project.");
  if (from !== undefined && project !== undefined) {
    throw new UsageError("Give --from for a bundled server or --project for a lesson's, not both.");
  }
  const root = fileURLToPath(ROOT);
  const dir = userPath(folder);
  if (project !== undefined) copyProject(root, project, dir);
  console.log(printable(project ? nextSteps(project, dir) : createProject({ root, dir, from })));
}

function nextSteps(project: string, dir: string): string {
  const steps = [`cd ${shellWord(dir)}`, ...useThisNode(), "npm install", "npm test", "npm start"];
  const heading = `Copied ${project} to ${dir}. Read its README.md. These run it on Node 22.18 or newer:`;
  return [heading, "", ...steps.map((step) => `  ${step}`)].join("\n");
}

/** A copy has no launcher, so where `node` is too old, the terminal borrows the one that runs us. */
function useThisNode(): string[] {
  if (isNewEnough(spawnSync("node", ["--version"], { encoding: "utf8" }).stdout ?? "")) return [];
  const folder = dirname(process.execPath);
  return process.platform === "win32"
    ? [`$env:Path = '${folder.replaceAll("'", "''")};' + $env:Path`]
    : [`export PATH=${shellWord(folder)}:"$PATH"`];
}
