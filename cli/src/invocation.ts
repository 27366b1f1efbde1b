// How this user runs `larkspur`, so that a command that we print works when it is pasted.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Env } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";

/** The path holds from both `src` and `dist`, since they are side by side. */
export const LAUNCHER = fileURLToPath(new URL("../launcher/larkspur.js", import.meta.url));

/** What npm puts in a folder of PATH: a link, or on Windows the package, beside its `.cmd` file. */
const INSTALLED_AS =
  process.platform === "win32" ? "node_modules/larkspur/cli/launcher/larkspur.js" : "larkspur";

export function invocation({ npm_lifecycle_event: script, PATH = "" }: Env): string {
  // The quotes keep PowerShell from dropping the dashes.
  if (script === "start" && process.cwd() === resolve(LAUNCHER, "../../.."))
    return 'npm start "--"';

  const installed = PATH.split(delimiter)
    // npm and npx put these on PATH only while they run.
    .filter((folder) => !(script && folder.endsWith(join("node_modules", ".bin"))))
    .map((folder) => join(folder, INSTALLED_AS))
    .some((path) => existsSync(path) && realpathSync(path) === LAUNCHER);
  return installed ? "larkspur" : `node ${shellWord(LAUNCHER)}`;
}
