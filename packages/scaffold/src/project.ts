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

// esbuild leaves packages out of the build, so npm installs them as usual. `dist` is emptied first,
// because the names of its files change.
const BUILD =
  "node -e \"fs.rmSync('dist', { recursive: true, force: true })\" && " +
  "esbuild src/main.ts --bundle --splitting --packages=external --platform=node --format=esm --outdir=dist";

const BLANK: Manifest = {
  description: "MCP server that converts lengths",
  bin: "dist/main.js",
  files: ["dist"],
  scripts: { test: "tsx --test tests/*.test.ts" },
};

/** Writes the project, and returns what to tell its owner. */
export function createProject({ root, dir, from }: Request): string {
  const workspace = openWorkspace(root);
  const template = (folder: string, prefix?: string): Files =>
    readFiles(join(root, TEMPLATES, folder), prefix);
  const copy = from === undefined ? undefined : copyOfServer(workspace, from);
  const own = copy
    ? { ...copy.files, ...template("blank/src/serve", "src/serve"), ...template("from") }
    : template("blank");
  const both = template("both");

  const manifest = packageJson(workspace, basename(dir), copy?.manifest);
  const { name, mcpName, description } = manifest;
  const entry = { type: "stdio", command: "node", args: [join(dir, "start.js")] };
  const tarball = `larkspur-${workspace.manifestOf(".").version}.tgz`;
  const blanks = { name, mcpName, description, from, tarball };
  writeFiles(dir, {
    ...own,
    ...both,
    "README.md": filledIn(`${own["README.md"]}\n${both["README.md"]}`, blanks),
    "server.json": filledIn(String(both["server.json"]), blanks),
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    // The project's path is kept out of the README, which npm publishes.
    "mcp.json": `${JSON.stringify({ mcpServers: { [name]: entry } }, null, 2)}\n`,
    // npm leaves a file of this name out of a package, so it can't be a template.
    ".gitignore": `node_modules/\ndist/\n.env*\n/mcp.json\nreport.md\n*.tgz\n!larkspur-[0-9]*.tgz\n`,
  });

  return [
    `Wrote ${name} in ${dir}. Read its README.md and src/server.ts, then:`,
    "",
    `  cd ${shellWord(dir)}`,
    "  npm install",
    "  npm test",
    "  npm start",
  ].join("\n");
}

/** `copy` is given for a copy of a bundled server. */
function packageJson(
  { versionsIn }: Workspace,
  folder: string,
  copy?: Manifest,
): Record<"name" | "mcpName" | "description", string> & Record<string, unknown> {
  const own = copy ?? BLANK;
  const versions = (...names: string[]) => versionsIn("packages/scaffold", names);
  const dependencies = sorted({
    ...own.dependencies,
    ...versions("@hono/node-server", "@modelcontextprotocol/server", "jose", "zod"),
  });
  const devDependencies = sorted({
    ...(copy ? copy.devDependencies : versions("tsx")),
    ...versions("@modelcontextprotocol/client"),
    ...versionsIn(".", ["@types/node", "esbuild", "typescript"]),
  });
  const taken = [...Object.keys({ ...dependencies, ...devDependencies }), "larkspur"];
  const name = packageName(folder, taken);

  // A copy lists what its user has stored, and its example calls may write. So its snapshot holds
  // only the definitions, of a server that is given a data folder of its own.
  const target = `"node start.js"${copy ? " --env LARKSPUR_HOME=node_modules/.cache/snapshot" : ""}`;
  const calls = copy ? "" : " --calls calls.json";
  return {
    name,
    version: "0.1.0",
    description: own.description,
    mcpName: `io.github.your-name/${name}`,
    type: "module",
    engines: { node: ">=20.10" },
    bin: { [name]: own.bin },
    files: own.files,
    scripts: {
      start: "node start.js",
      ...own.scripts,
      check: "tsc",
      build: BUILD,
      snapshot: `larkspur snapshot ${target}${calls} --out server.snapshot.json`,
      "snapshot:check": `larkspur compare server.snapshot.json ${target} --fail-on breaking`,
      prepack: "npm run build",
      prepublishOnly: "npm run check && npm test",
    },
    imports: own.imports,
    dependencies,
    devDependencies,
  };
}

function filledIn(template: string, blanks: Record<string, string | undefined>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (blank, key: string) => blanks[key] ?? blank);
}
