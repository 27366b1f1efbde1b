// What the bundles of the command, the servers and the library have in common.
import type { BuildOptions, Plugin } from "esbuild";

/**
 * Importing one of Node's own modules as ESM reads all of its exports, which loads code that Node
 * would otherwise load only on use. This plugin looks each export up when it is needed.
 */
const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  setup({ onResolve, onLoad }) {
    const filter = /^node:(buffer|child_process|crypto|fs|fs\/promises|process|util|v8)$/;
    onResolve({ filter }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "lazy" } : undefined,
    );
    onLoad({ filter: /^node:process$/, namespace: "lazy" }, () => ({
      contents: "module.exports = process",
    }));
    // esbuild copies a module's own properties at once, but keeps its prototype.
    onLoad({ filter, namespace: "lazy" }, ({ path }) => ({
      contents: `let real;
        const get = (_, name) => name === "__esModule" ? undefined : (real ??= process.getBuiltinModule("${path}"))[name];
        module.exports = Object.create(new Proxy({}, { get }));`,
    }));
  },
};

export const BUNDLE_OPTIONS = {
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node22",
  mainFields: ["module", "main"],
  // A native module can't be bundled, and the converter's 7 MB would be in three bundles.
  external: ["better-sqlite3", "@firecrawl/anydoc-wasm"],
  plugins: [lazyBuiltins],
  logLevel: "warning",
} satisfies BuildOptions;
