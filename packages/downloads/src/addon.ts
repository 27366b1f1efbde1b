// A runtime that is too heavy to be a dependency. It is installed under LARKSPUR_HOME when asked for.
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

/** Named after what it holds, so that another version or machine never finds the wrong one. */
export function addonFolder({ name, packages, omitOptional }: Addon, env: Env): string {
  const contents = JSON.stringify([packages, omitOptional, process.platform, process.arch]);
  return join(addonsHome(env), `${name}-${hash("sha256", contents).slice(0, 8)}`);
}

export function addonsHome(env: Env): string {
  return env.LARKSPUR_ADDONS
    ? userPath(env.LARKSPUR_ADDONS)
    : join(larkspurHome(env), "cache", "addons");
}

/** The folder appears only once it is whole. */
export function isInstalled(addon: Addon, env: Env): boolean {
  return existsSync(addonFolder(addon, env));
}

/** Imports one of an installed add-on's packages. The caller states the part of it that it uses. */
export async function importFrom<Module>(addon: Addon, name: string, env: Env): Promise<Module> {
  const loader = await import(pathToFileURL(join(addonFolder(addon, env), "load.mjs")).href);
  return loader.default(name);
}
