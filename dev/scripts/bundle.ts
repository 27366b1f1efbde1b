// Bundles the package in the working folder: `src/main.ts` becomes the program `dist/main.js`.
// Each `import()` becomes a file of its own, so heavy code is read only when it is used. A CommonJS
// package imported in that way has only its default export.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { renameSync } from "@larkspur/platform/rename";
import { build, transform } from "esbuild";
import { BUNDLE_OPTIONS } from "./bundle-options.ts";
import { toCommonJs } from "./program/commonjs.ts";
import { lazyFunctions } from "./program/lazy-functions.ts";
import { lazySchemas } from "./program/lazy-schemas.ts";

// esbuild is a Go program. Collecting its garbage less often saves about a sixth of its time.
process.env.GOGC ??= "400";

const { outputFiles } = await build({
  ...BUNDLE_OPTIONS,
  plugins: [...BUNDLE_OPTIONS.plugins, lazyFunctions, lazySchemas],
  entryPoints: ["src/main.ts"],
  // `dist` is flat and beside `src`, so `../data` means the same folder from both.
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  write: false,
});

const files = new Map(
  await Promise.all(
    outputFiles.map(async ({ path, text }) => {
      const name = basename(path);
      return [name, await toCommonJs(text, name === "main.cjs")] as const;
    }),
  ),
);
const loader = readFileSync(join(import.meta.dirname, "program/loader.ts"), "utf8");
files.set("main.js", (await transform(loader, { loader: "ts" })).code);

// `dist` is written last, so that a failed build leaves the last good one. Each file is put in place
// by a rename, so that a program that starts meanwhile never reads half of one.
mkdirSync("dist", { recursive: true });
for (const [name, code] of files) {
  const draft = join("node_modules", `.draft-${process.pid}`);
  writeFileSync(draft, code);
  renameSync(draft, join("dist", name));
}
for (const name of readdirSync("dist")) {
  if (!files.has(name)) rmSync(join("dist", name), { recursive: true, force: true });
}
