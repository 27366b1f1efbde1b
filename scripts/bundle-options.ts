// What the bundles of the command, the servers and the library have in common.
import { readFileSync } from "node:fs";
import type { BuildOptions, Plugin } from "esbuild";

/**
 * Importing one of these as ESM touches each of its exports, and so loads much that Node would have
 * left until it was used. Instead each export is looked up when it is needed.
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

// Its types come only with the browser's.
declare const WebAssembly: {
  Module: (new (
    bytes: Buffer,
  ) => object) &
    Record<"imports" | "exports", (module: object) => { module?: string; name: string }[]>;
};

/**
 * Node imports a `.wasm` file as a module. esbuild can't, so its bytes go into the bundle. What it
 * imports is looked up only when called, since that module imports it in turn.
 */
const wasmModules: Plugin = {
  name: "wasm-modules",
  setup({ onLoad }) {
    onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const bytes = readFileSync(path);
      const compiled = new WebAssembly.Module(bytes);
      const source = JSON.stringify(WebAssembly.Module.imports(compiled)[0]?.module);
      const names = WebAssembly.Module.exports(compiled).map(({ name }) => name);
      return {
        contents: `import * as glue from ${source};
          const lazy = new Proxy({}, { get: (_, name) => (...args) => glue[name](...args) });
          const compiled = new WebAssembly.Module(Buffer.from("${bytes.toString("base64")}", "base64"));
          export const { ${names} } = new WebAssembly.Instance(compiled, { ${source}: lazy }).exports;`,
      };
    });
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
  // A native module can't be bundled.
  external: ["better-sqlite3", "@firecrawl/anydoc"],
  plugins: [lazyBuiltins, wasmModules],
  logLevel: "warning",
} satisfies BuildOptions;
