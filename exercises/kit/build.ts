// Bundles the packages that exercises import, so that `exercise start` can fill a folder's
// `node_modules` with no network. `dist/KIT` is copied to `node_modules`, and `dist/KIT.json`
// lists the real packages and versions for the folder's package.json.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { lazySchemas } from "../../dev/scripts/program/lazy-schemas.ts";

/** Each package, and the paths in it that may be imported. */
type Kit = Record<string, string[]>;

const server: Kit = {
  "@hono/node-server": ["."],
  "@modelcontextprotocol/node": ["."],
  "@modelcontextprotocol/server": [".", "./ext/tasks", "./stdio"],
  jose: ["."],
  sucrase: ["."],
  zod: [".", "./v4"],
};

const client: Kit = {
  ...server,
  "@langchain/core": ["./messages", "./tools"],
  "@langchain/langgraph": [".", "./prebuilt"],
  "@langchain/mcp-adapters": ["."],
  "@langchain/openai": ["."],
  "@modelcontextprotocol/client": [".", "./stdio", "./validators/ajv"],
};

/** For a starter that is written on the older SDK. */
const sdk: Kit = {
  ...server,
  "@modelcontextprotocol/sdk": ["./server/mcp.js", "./server/stdio.js", "./types.js"],
};

rmSync("dist", { recursive: true, force: true });
await Promise.all(
  Object.entries({ server, client, sdk }).map(([name, kit]) => buildKit(`dist/${name}`, kit)),
);

async function buildKit(outdir: string, kit: Kit): Promise<void> {
  const fileOf = (path: string): string => (path === "." ? "./index" : path);
  await build({
    entryPoints: Object.entries(kit).flatMap(([name, paths]) =>
      paths.map((path) => ({ in: name + path.slice(1), out: name + fileOf(path).slice(1) })),
    ),
    outdir,
    // Shared code goes into shared chunks, so that the SDK and the learner have the same zod.
    splitting: true,
    chunkNames: ".shared/[hash]",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    minify: true,
    keepNames: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    // Bundled CommonJS packages still call `require` for Node's own modules.
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
    plugins: [lazySchemas],
    logLevel: "warning",
  });

  const dependencies: Record<string, string> = {};
  for (const [name, paths] of Object.entries(kit)) {
    const exports = Object.fromEntries(paths.map((path) => [path, `${fileOf(path)}.mjs`]));
    // No range allows this version, so `npm install` puts the real package, with its types, here.
    writeJson(`${outdir}/${name}/package.json`, { name, version: "0.0.0-bundled", exports });
    dependencies[name] = JSON.parse(
      readFileSync(`node_modules/${name}/package.json`, "utf8"),
    ).version;
  }
  writeJson(`${outdir}.json`, { dependencies, devDependencies: { "@types/node": "^20" } });
}

function writeJson(file: string, value: unknown): void {
  writeFileSync(file, JSON.stringify(value, null, 2));
}
