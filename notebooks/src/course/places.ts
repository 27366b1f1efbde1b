// Where a notebook finds Larkspur, and where it may write.
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { addonsHome } from "@larkspur/downloads/addon";
import { larkspurHome } from "@larkspur/platform/folders";

/** The root of the clone. */
export const ROOT = resolve(fileURLToPath(new URL("../../..", import.meta.url)));

/** In a kernel `process.execPath` is Deno, so the kernel is told which Node runs the servers. */
export const NODE = process.env.LARKSPUR_NODE || "node";

/** The `larkspur` command, as a script for Node. */
export const LARKSPUR = join(ROOT, "cli", "launcher", "larkspur.js");

/** The URL of an installed module. A cell has no `import.meta` to ask. */
export function installed(specifier: string): string {
  return import.meta.resolve(specifier);
}

const folders: string[] = [];

/** A new folder with the given files. `npm run notebooks` removes it when it ends. */
export function scratch(files: Record<string, string> = {}): string {
  const parent = process.env.LARKSPUR_SCRATCH || tmpdir();
  const folder = realpathSync(mkdtempSync(join(parent, "larkspur-notebook-")));
  folders.push(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** An empty home, so that the user's own threads, notes and bookings are out of reach. */
export function scratchEnv(): Record<string, string> {
  return { LARKSPUR_HOME: scratch(), LARKSPUR_DOTENV: "off" };
}

/** The user's own home, for the models that they have downloaded. Give a handbook a scratch index. */
export function downloadsEnv(): Record<string, string> {
  return { LARKSPUR_HOME: larkspurHome(process.env), LARKSPUR_ADDONS: addonsHome(process.env) };
}

/** Replaces the paths that differ by machine and by run. */
export function shortPaths(text: string): string {
  return folders
    .reduce((rest, folder) => rest.replaceAll(folder, "<scratch>"), text)
    .replaceAll(NODE, "node")
    .replaceAll(join(ROOT, "/"), "<clone>/");
}
