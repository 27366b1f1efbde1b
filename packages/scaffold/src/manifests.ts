// What Larkspur's own package.json files say. A new project takes every version from them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mapValues } from "@larkspur/platform/json";
import { parse as parseYaml } from "yaml";
import * as z from "zod";

const table = z.record(z.string(), z.string());
type Table = z.infer<typeof table>;

const ourManifest = z.object({
  version: z.string(),
  description: z.string(),
  exports: table.default({}),
  dependencies: table.default({}),
  devDependencies: table.default({}),
});

/** The parts of a new project's package.json that depend on what it starts from. */
export interface Manifest {
  description: string;
  /** The script that the package's command runs. */
  bin: string;
  /** What is published. */
  files: string[];
  scripts: { test: string };
  imports?: Table;
  dependencies?: Table;
  devDependencies?: Table;
}

export interface Workspace {
  root: string;
  /** A folder's package.json, with pnpm's `catalog:` replaced by ranges that npm knows. */
  manifestOf: (folder: string) => z.infer<typeof ourManifest>;
  versionsIn: (folder: string, names: string[]) => Table;
}

export function openWorkspace(root: string): Workspace {
  const read = (path: string): string => readFileSync(join(root, path), "utf8");
  const { catalog } = z.object({ catalog: table }).parse(parseYaml(read("pnpm-workspace.yaml")));

  const resolved = (ranges: Table): Table =>
    mapValues(ranges, (range, name) => (range === "catalog:" ? rangeOf(name, catalog) : range));

  const manifestOf: Workspace["manifestOf"] = (folder) => {
    const manifest = ourManifest.parse(JSON.parse(read(join(folder, "package.json"))));
    return {
      ...manifest,
      dependencies: resolved(manifest.dependencies),
      devDependencies: resolved(manifest.devDependencies),
    };
  };

  const versionsIn: Workspace["versionsIn"] = (folder, names) => {
    const { dependencies, devDependencies } = manifestOf(folder);
    const ranges = { ...dependencies, ...devDependencies };
    return Object.fromEntries(names.map((name) => [name, rangeOf(name, ranges)]));
  };

  return { root, manifestOf, versionsIn };
}

function rangeOf(name: string, ranges: Table): string {
  const range = ranges[name];
  if (range === undefined) throw new Error(`Larkspur lists no version of ${name}. Reinstall it.`);
  return range;
}

/** In the order in which npm would write it. */
export function sorted(ranges: Table): Table {
  return Object.fromEntries(Object.entries(ranges).sort(([a], [b]) => a.localeCompare(b, "en")));
}
