// `larkspur new`: a server project that needs nothing from the clone once it is written.
import { basename, join } from "node:path";
import { shellWord } from "@larkspur/platform/format";
import { copyOfServer } from "./copy.ts";
import { type Files, readFiles, writeFiles } from "./files.ts";
import { type Manifest, openWorkspace, sorted, type Workspace } from "./manifests.ts";
import { packageName } from "./names.ts";

interface Request {
  /** The folder of Larkspur's own package.json, in a clone or an installation. */
  root: string;
  /** An absolute path, at which there is nothing yet or an empty folder. */
  dir: string;
  /** A bundled server to start from, in place of the small example. */
  from?: string;
}

const TEMPLATES = "packages/scaffold/templates";

/** Writes the project, and returns what to tell its owner. */
export function createProject({ root, dir, from }: Request): string {
  const workspace = openWorkspace(root);
  const kind = from === undefined ? "blank" : "from";
  const { files: source, manifest } =
    from === undefined ? blankProject(workspace) : copyOfServer(workspace, from);

  const devDependencies = sorted({
    ...manifest.devDependencies,
    ...workspace.versionsIn(".", ["@types/node", "typescript"]),
    ...workspace.versionsIn("packages/scaffold", ["@modelcontextprotocol/client"]),
  });
  const name = packageName(basename(dir), { ...manifest.dependencies, ...devDependencies });
  const whole = {
    name,
    version: "0.1.0",
    private: true,
    type: "module",
    engines: { node: ">=20.10" },
    ...manifest,
    scripts: { start: "node start.js", ...manifest.scripts, check: "tsc" },
    devDependencies,
  };

  const files: Files = {
    ...source,
    ...readFiles(join(root, TEMPLATES, kind)),
    ...readFiles(join(root, TEMPLATES, "both")),
    "package.json": `${JSON.stringify(whole, null, 2)}\n`,
    // npm leaves files with these two names out of a package, so they can't be templates.
    ".gitignore": "node_modules/\n.env\n",
    ".npmrc": "# Keeps npm's banner off stdout, where MCP messages go.\nloglevel=silent\n",
  };
  const { "HOSTS.md": hosts, "README.md": readme, ...rest } = files;
  const start = join(dir, "start.js");
  const blanks = { name, from, json: JSON.stringify(start), word: shellWord(start) };
  writeFiles(dir, { ...rest, "README.md": filledIn(`${readme}\n${hosts}`, blanks) });

  return [
    `Wrote ${name} in ${dir}. Read its README.md and src/server.ts, then:`,
    "",
    `  cd ${shellWord(dir)}`,
    "  npm install --loglevel=error",
    "  npm test",
    "  npm start",
  ].join("\n");
}

function blankProject({ versionsIn }: Workspace): { files: Files; manifest: Manifest } {
  const needs = ["@modelcontextprotocol/server", "tsx", "zod"];
  const manifest = {
    scripts: { test: "tsx --test tests/*.test.ts" },
    dependencies: versionsIn("packages/scaffold", needs),
  };
  return { files: {}, manifest };
}

function filledIn(template: string, blanks: Record<string, string | undefined>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (blank, key: string) => blanks[key] ?? blank);
}
