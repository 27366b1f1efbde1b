// Temporary folders, which are removed after one run of the checks.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileProblem } from "@larkspur/platform/errors";
import { workIn, writeFiles } from "../files.ts";

export class Scratch {
  readonly #folders: string[] = [];

  folder(files: Record<string, string> = {}): string {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "larkspur-")));
    this.#folders.push(folder);
    writeFiles(folder, new Map(Object.entries(files)));
    return folder;
  }

  /** Copies the learner's folder, and replaces these files in the copy. */
  copyOf(source: string, files: Record<string, string>): string {
    // The space in this name catches an answer that uses a file URL's path without decoding %20.
    const copy = join(this.folder(), "a copy");
    mkdirSync(copy);
    try {
      const replaced = Object.entries(files).map(([path, text]) => [join(path), text] as const);
      writeFiles(copy, new Map([...workIn(source), ...replaced]));
    } catch (error) {
      throw new Error(
        `Can't copy ${source}: ${fileProblem(error)}. Give the answer a folder of its own.`,
      );
    }
    const packages = nearestPackages(source);
    if (packages) symlinkSync(packages, join(copy, "node_modules"), "junction");
    return copy;
  }

  remove(): void {
    for (const folder of this.#folders) rmSync(folder, { recursive: true, force: true });
  }
}

function nearestPackages(folder: string): string | undefined {
  const packages = join(folder, "node_modules");
  if (existsSync(packages)) return packages;
  return dirname(folder) === folder ? undefined : nearestPackages(dirname(folder));
}
