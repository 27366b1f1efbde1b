// Deno's Jupyter kernel, registered where only our own Jupyter looks.

import { globSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Addon, addonFolder } from "@larkspur/downloads/addon";
import { writeAtomically } from "@larkspur/platform/files";
import { type Env, larkspurHome } from "@larkspur/platform/folders";

// On a busy machine the kernel of 2.9.6 can say that a cell is done before it sends the cell's
// result, which is then lost.
export const DENO: Addon = { name: "deno", packages: { deno: "2.7.14" }, megabytes: 120 };

export const KERNEL = "larkspur";

function jupyterFolder(env: Env, ...path: string[]): string {
  return join(larkspurHome(env), "cache", "notebooks", ...path);
}

/** Deno's install script would copy this file out of the platform's package, and we run none. */
function denoBinary(env: Env): string {
  const cwd = addonFolder(DENO, env);
  const [binary] = globSync("node_modules/@deno/*/deno{,.exe}", { cwd });
  if (binary) return join(cwd, binary);
  throw new Error(
    `npm gave no Deno for ${process.platform} on ${process.arch}. It has builds for macOS, Windows and Linux with glibc. If this is one, delete ${cwd} and try again.`,
  );
}

/** Writes the kernel's description, and returns its folder. */
export async function writeKernel(env: Env): Promise<string> {
  const spec = {
    display_name: "Larkspur (TypeScript)",
    language: "typescript",
    argv: [denoBinary(env), "jupyter", "--kernel", "--conn", "{connection_file}"],
    env: {
      LARKSPUR_NODE: process.execPath,
      DENO_DIR: jupyterFolder(env, "deno"),
      DENO_NO_UPDATE_CHECK: "1",
      NO_COLOR: "1",
    },
  };
  const folder = jupyterFolder(env, "data", "kernels", KERNEL);
  // Another run may be starting a kernel at this moment.
  writeAtomically(join(folder, "kernel.json"), JSON.stringify(spec, null, 2));
  return folder;
}

/** JupyterLab would open with a question about fetching news and updates. */
export async function turnOffNews(env: Env): Promise<void> {
  const folder = jupyterFolder(env, "config", "labconfig");
  const disabledExtensions = { "@jupyterlab/apputils-extension:announcements": true };
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "page_config.json"), JSON.stringify({ disabledExtensions }));
}

/** An environment in which Jupyter leaves the user's own set-up alone. */
export function jupyterEnv(env: Env, scratch: string): Env {
  return {
    ...env,
    JUPYTER_PATH: jupyterFolder(env, "data"),
    JUPYTER_DATA_DIR: jupyterFolder(env, "data"),
    JUPYTER_CONFIG_DIR: jupyterFolder(env, "config"),
    JUPYTER_RUNTIME_DIR: join(scratch, "runtime"),
    IPYTHONDIR: jupyterFolder(env, "ipython"),
    LARKSPUR_SCRATCH: scratch,
    // Deno would send even a request for loopback to a proxy.
    NO_PROXY: [env.NO_PROXY ?? env.no_proxy, "127.0.0.1,localhost"].filter(Boolean).join(","),
  };
}
