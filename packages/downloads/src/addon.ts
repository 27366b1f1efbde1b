// An add-on is a runtime that is too large to be a dependency. It is installed under LARKSPUR_HOME
// when a user first needs it.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Env, larkspurHome, userPath } from "@larkspur/platform/folders";

export interface Addon {
  name: string;
  /** npm packages, each at an exact version. */
  packages: Record<string, string>;
  /** Its size on disk, to tell the user. */
  megabytes: number;
  /** Leaves out the packages' optional dependencies, such as builds for a GPU. */
  omitOptional?: boolean;
}

/** The folder's name has a hash of the packages and the platform, so other versions or machines never share it. */
export function addonFolder({ name, packages, omitOptional }: Addon, env: Env): string {
  const contents = JSON.stringify([packages, omitOptional, process.platform, process.arch]);
  return join(addonsHome(env), `${name}-${hash("sha256", contents).slice(0, 8)}`);
}

export function addonsHome(env: Env): string {
  return env.LARKSPUR_ADDONS
    ? userPath(env.LARKSPUR_ADDONS)
    : join(larkspurHome(env), "cache", "addons");
}

/** `install` gives the folder its name last, so a folder that exists is complete. */
export function isInstalled(addon: Addon, env: Env): boolean {
  return existsSync(addonFolder(addon, env));
}

/** Imports one of an installed add-on's packages. `Module` is the type of the exports that the caller uses. */
export async function importFrom<Module>(addon: Addon, name: string, env: Env): Promise<Module> {
  const loader = await import(pathToFileURL(join(addonFolder(addon, env), "load.mjs")).href);
  return loader.default(name);
}
