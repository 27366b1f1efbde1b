// Bundles the package in the working folder: `src/main.ts` becomes the program `dist/main.js`.
// Each `import()` becomes a file of its own, so heavy code is read only when it is used. A CommonJS
// package imported in that way has only its default export.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { BUNDLE_OPTIONS } from "./bundle-options.ts";
import { toCommonJs } from "./program/commonjs.ts";
import { lazyFunctions } from "./program/lazy-functions.ts";
import { lazySchemas } from "./program/lazy-schemas.ts";

const { outputFiles } = await build({
  ...BUNDLE_OPTIONS,
  plugins: [...BUNDLE_OPTIONS.plugins, lazyFunctions, lazySchemas],
  entryPoints: ["src/main.ts"],
  // `dist` is flat and beside `src`, so `../data` means the same folder from both.
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  write: false,
});

const files = new Map<string, string>();
for (const { path, text } of outputFiles) {
  const name = basename(path);
  files.set(name, await toCommonJs(text, name === "main.cjs"));
}

// Only now, so that a failed build leaves the last good one, and a host can start it meanwhile.
mkdirSync("dist", { recursive: true });
for (const [name, code] of files) writeFileSync(join("dist", name), code);
await build({
  entryPoints: [join(import.meta.dirname, "program/loader.ts")],
  outfile: "dist/main.js",
});
for (const name of readdirSync("dist")) {
  if (name !== "main.js" && !files.has(name)) rmSync(join("dist", name), { recursive: true });
}
