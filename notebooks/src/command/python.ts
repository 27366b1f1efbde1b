// JupyterLab and nbclient, in a virtual environment of our own under LARKSPUR_HOME.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { withMutex } from "@larkspur/platform/mutex";
import { succeeds } from "./child.ts";

export const JUPYTER_MEGABYTES = 250;

const REQUIREMENTS = fileURLToPath(new URL("../../requirements.txt", import.meta.url));
const CANDIDATES = [
  "python3",
  "python",
  "py",
  "python3.14",
  "python3.13",
  "python3.12",
  "python3.11",
];

/** Named after the pinned versions, so that new pins get a new environment. */
function venvFolder(env: Env): string {
  const digest = hash("sha256", readFileSync(REQUIREMENTS)).slice(0, 8);
  return join(larkspurHome(env), "cache", "notebooks", `jupyter-${digest}`);
}

export function venvPython(env: Env): string {
  return join(venvFolder(env), process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

/** An environment can't be renamed into place, so a file marks it as whole. */
function wholeMark(env: Env): string {
  return join(venvFolder(env), "whole");
}

/** Its `python` is a link, which dies when the system's Python is removed. */
export function hasJupyter(env: Env): boolean {
  return existsSync(wholeMark(env)) && existsSync(venvPython(env));
}

export function findPython(env: Env): string {
  const isNewEnough = (command: string): boolean =>
    spawnSync(command, ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"], { env })
      .status === 0;
  const python = CANDIDATES.find(isNewEnough);
  if (python) return python;
  throw new UsageError(
    "JupyterLab needs Python 3.11 or newer, and there is none on PATH. Install it from python.org or with your package manager.",
  );
}

export async function installJupyter(python: string, env: Env): Promise<void> {
  const folder = venvFolder(env);
  await mkdir(dirname(folder), { recursive: true });
  await withMutex(`${folder}.mutex`, async () => {
    if (hasJupyter(env)) return;
    await rm(folder, { recursive: true, force: true });
    if (!(await succeeds(python, ["-m", "venv", folder], env)))
      throw new Error(
        "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.",
      );

    const pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
    if (!(await succeeds(venvPython(env), [...pip, "--requirement", REQUIREMENTS], env)))
      throw new Error("pip could not install JupyterLab. Check the network, and try again.");
    await writeFile(wholeMark(env), "");
  });
}
