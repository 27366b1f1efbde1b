// The `node_modules` that graded answers share. A student's own is never used. One folder for all
// saves a copy for each answer, and lets Node reuse the code that it compiled for the first.
import { execFile } from "node:child_process";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "@larkspur/platform/errors";
import { type Files, isPackageFile, sourceText, writeFiles } from "../files.ts";

const MODULES = "node_modules";
const INSTALL_MINUTES = 10;
const IMPORT =
  /(?:\bfrom|\bimport|\brequire) ?\(? ?["']((?:@[\w.-]+\/)?\w[\w.-]*)(\/[\w./-]+)?["']/g;
const TYPE_IMPORT = /^import type [^"']{1,1000}["'].*/gm;

export class Packages {
  readonly #scratch: string;
  readonly #folders = new Map<string, Promise<string>>();

  constructor(scratch: string) {
    this.#scratch = scratch;
  }

  /** The bundled packages of a started folder. Folders with the same `key` have the same ones. */
  bundled(key: string, started: Files): Promise<string> {
    const files = new Map([...started].filter(([path]) => isPackageFile(path)));
    return this.#once(`bundled ${key}`, async (folder) => writeFiles(folder, files));
  }

  /** What `npm install` gives in a started folder. Only the instructor's files choose the packages. */
  installed(id: string, started: Files): Promise<string> {
    return this.#once(`installed ${id}`, async (cwd) => {
      writeFiles(cwd, new Map([...started].filter(([path]) => !isPackageFile(path))));
      const command =
        "npm install --ignore-scripts --install-links --include=dev --no-audit --no-fund";
      // On Windows npm is a `.cmd` file, which only a shell can start.
      const options = { cwd, shell: true, timeout: INSTALL_MINUTES * 60_000 };
      await promisify(execFile)(command, options).catch((error) => {
        // npm's own words may hold the registry's address, with a password in it.
        const code = /npm (?:error|ERR!) code (\w+)/.exec(messageOf(error))?.[1];
        throw new Error(`npm install failed${code ? ` with ${code}` : ""}`);
      });
    });
  }

  #once(key: string, fill: (folder: string) => Promise<void>): Promise<string> {
    const folder = join(this.#scratch, `packages-${this.#folders.size}`);
    const filled = this.#folders.get(key) ?? fill(folder).then(() => join(folder, MODULES));
    this.#folders.set(key, filled);
    return filled;
  }
}

/**
 * An import in these files that the exercise declares, and that a started folder lacks until
 * `npm install`. A wrong guess, as from a comment, costs only that install.
 */
export function unbundledImport(files: Files, started: Files): string | undefined {
  const manifest = (...folder: string[]) =>
    JSON.parse(sourceText(started.get(join(...folder, "package.json")) ?? "null"));
  const declared: string[] = manifest().larkspur.packages;

  for (const [path, content] of files) {
    if (!/\.[cm]?[jt]s$/.test(path)) continue;
    const source = sourceText(content).replace(TYPE_IMPORT, "");
    for (const [, name = "", rest = ""] of source.matchAll(IMPORT)) {
      if (isBuiltin(name) || !declared.includes(name)) continue;
      const held = manifest(MODULES, name);
      if (!held || (held.version?.endsWith("-bundled") && !held.exports[`.${rest}`]))
        return name + rest;
    }
  }
  return undefined;
}
