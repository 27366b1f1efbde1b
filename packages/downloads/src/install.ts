import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { codeOf } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { withMutex } from "@larkspur/platform/mutex";
import { rename } from "@larkspur/platform/rename";
import spawn from "cross-spawn";
import { type Addon, addonFolder, isInstalled } from "./addon.ts";

/** Installs an add-on with npm, from the user's own registry, unless it is installed. Get the user's consent first. */
export async function install(addon: Addon, env: Env, signal?: AbortSignal): Promise<void> {
  if (isInstalled(addon, env)) return;
  const folder = addonFolder(addon, env);
  const installIfMissing = async (): Promise<void> => {
    if (isInstalled(addon, env)) return;
    const draft = `${folder}.part`;
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft);
    await writeFile(
      join(draft, "package.json"),
      JSON.stringify({ private: true, dependencies: addon.packages }),
    );
    // `import` finds packages from the importing file's folder, so `importFrom` needs a loader in this one.
    await writeFile(join(draft, "load.mjs"), "export default (name) => import(name);\n");
    await runNpm(addon, draft, env, signal);
    await rename(draft, folder);
  };
  await mkdir(dirname(folder), { recursive: true });
  await withMutex(`${folder}.mutex`, installIfMissing, { signal });
}

async function runNpm(addon: Addon, cwd: string, env: Env, signal?: AbortSignal): Promise<void> {
  // Install scripts would fetch GPU builds from other hosts. The packages hold all that we use.
  const args = [
    "install",
    "--prefix=.",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  if (addon.omitOptional) args.push("--omit=optional");
  const npm = spawn("npm", args, { cwd, env, signal, stdio: ["ignore", "ignore", "pipe"] });
  const stderr = npm.stderr ? text(npm.stderr) : "";

  const [status] = await once(npm, "close").catch((error) => {
    if (codeOf(error) !== "ENOENT") throw error;
    throw new Error(`Installing ${addon.name} needs npm on PATH. It comes with Node.`);
  });
  if (status === 0) return;
  // A registry's or a proxy's URL may hold a password.
  const cause = (await stderr)
    .replace(/\/\/[^/\s]*@/g, "//")
    .split("\n")
    .slice(0, 6)
    .join("\n  ")
    .trim();
  throw new Error(
    `npm could not install ${addon.name}. Check the network, and try again.\n  ${cause}`,
  );
}
