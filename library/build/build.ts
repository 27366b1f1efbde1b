// Builds the library into `library/dist`, where the `exports` of the root's package.json point.
// It runs in the root folder, since the library gathers many packages.
import { globSync, rmSync } from "node:fs";
import { buildDeclarations } from "./declarations.ts";
import { buildJavaScript } from "./javascript.ts";

const OUTDIR = "library/dist";

const servers = globSync("servers/*/src/library.ts").map((file) => [
  `server-${file.split(/[\\/]/)[1]}`,
  file,
]);

/** The source file of each entry point, by the name of its output. */
const entryPoints: Record<string, string> = {
  index: "library/src/index.ts",
  graph: "library/src/graph.ts",
  "local-model": "library/src/local-model.ts",
  ...Object.fromEntries(servers),
};

rmSync(OUTDIR, { recursive: true, force: true });
await buildJavaScript(entryPoints, OUTDIR);
await buildDeclarations(entryPoints, OUTDIR);
