import { isInstalled } from "@larkspur/downloads/addon";
import { install } from "@larkspur/downloads/install";
import { agreeToDownload } from "@larkspur/downloads/terminal";
import { UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import { DENO, writeKernel } from "./kernel.ts";
import { findPython, hasJupyter, installJupyter, JUPYTER_MEGABYTES } from "./python.ts";

/** Installs what is missing, after asking once, and returns the kernel's folder. */
export async function setUp(env: Env, yes: boolean | undefined): Promise<string> {
  // Looked for first, so that nothing is downloaded in vain.
  const python = hasJupyter(env) ? undefined : findPython(env);
  const missing = [
    !isInstalled(DENO, env) && `Deno (${DENO.megabytes} MB, from npm)`,
    python && `JupyterLab (${JUPYTER_MEGABYTES} MB, from PyPI)`,
  ].filter(Boolean);

  if (missing.length > 0) {
    const needs = `The notebooks need ${missing.join(" and ")}, kept under ${larkspurHome(env)}.`;
    if (!(await agreeToDownload(needs, yes)))
      throw new UsageError("Nothing was downloaded. The notebooks can still be read as they are.");
    console.error("Installing. This takes a minute or two, once.");
    await install(DENO, env);
    if (python) await installJupyter(python, env);
  }
  return writeKernel(env);
}
