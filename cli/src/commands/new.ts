// `larkspur new`.

import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";
import { printable } from "@larkspur/platform/printable";
import { isNewEnough } from "../../launcher/version.js";
import { BUNDLED_NAMES, ROOT } from "../bundled.ts";
import { program } from "../command.ts";

export function addNew(): void {
  program
    .command("new <DIR>")
    .description("write a server project of your own")
    .option("--from <NAME>", `start from a bundled server's source: ${BUNDLED_NAMES}`)
    .option("--project <NAME>", "copy a lesson's server and chat, such as weather-prompt")
    .action(runNew);
}

async function runNew(
  folder: string,
  { from, project }: { from?: string; project?: string },
): Promise<void> {
  if (folder.trim() === "") throw new UsageError("DIR is empty. Name a folder for the project.");
  if (from !== undefined && project !== undefined) {
    throw new UsageError("Give --from for a bundled server or --project for a lesson's, not both.");
  }
  const { createProject } = await import("@larkspur/scaffold");
  const { copyProject } = await import("@larkspur/scaffold/lesson");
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

/** A copied project has no launcher. If `node` is too old, this step puts the running Node on PATH. */
function useThisNode(): string[] {
  if (isNewEnough(spawnSync("node", ["--version"], { encoding: "utf8" }).stdout ?? "")) return [];
  const folder = dirname(process.execPath);
  return process.platform === "win32"
    ? [`$env:Path = '${folder.replaceAll("'", "''")};' + $env:Path`]
    : [`export PATH=${shellWord(folder)}:"$PATH"`];
}
