// Installs a clone's packages when a manifest has changed.
import fs from "node:fs";
import { join } from "node:path";
import { fail, runSetupStep } from "./run.js";

/** The folders that are a package or hold packages, as in pnpm-workspace.yaml. */
const WORKSPACE = "cli client dev exercises lab library notebooks packages projects servers".split(
  " ",
);

/**
 * @param {{ withDevPackages: boolean, packageManager: string }} options
 * @param {string} root
 * @param {NodeJS.ProcessEnv} env
 */
export function install({ withDevPackages, packageManager }, root, env) {
  // `--prod` would remove the dev packages from a clone that has them.
  const isFull = withDevPackages || fs.existsSync(join(root, "node_modules/vitest"));
  // Comparing times with a stamp file is much quicker than starting pnpm to ask it.
  const stamp = join(root, "node_modules", isFull ? ".larkspur-install" : ".larkspur-install-prod");
  const packages = WORKSPACE.flatMap((folder) => [folder, ...subfolders(root, folder)]);
  const manifests = [".", ...packages].map((folder) => join(folder, "package.json"));
  const inputs = ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests].map((file) =>
    join(root, file),
  );
  const isInstalled = fs.existsSync(join(root, "node_modules/.modules.yaml"));
  if (isInstalled && inputs.every((input) => changedAt(input) <= changedAt(stamp))) return;

  console.error("larkspur: running the install…");
  const flags = ["--loglevel=error", "--config.confirmModulesPurge=false"];
  const args = ["-y", packageManager, "install", ...flags, ...(isFull ? [] : ["--prod"])];
  if (!runSetupStep("npx", args, root, env)) fail("the install failed; the cause is above.");
  fs.writeFileSync(stamp, "");
}

/**
 * Leaves out files, such as Finder's `.DS_Store`, because Node 20 throws on a path below a file.
 * @param {string} root
 * @param {string} folder
 */
export function subfolders(root, folder) {
  if (!fs.existsSync(join(root, folder))) return [];
  return fs
    .readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => !entry.isFile())
    .map(({ name }) => join(folder, name));
}

/** @param {string} file */
function changedAt(file) {
  return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
