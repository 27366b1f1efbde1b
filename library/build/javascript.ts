// The entry points are bundled together, so that they share one copy of each class.
import { readFile } from "node:fs/promises";
import { posix, relative, resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { BUNDLE_OPTIONS } from "../../dev/scripts/bundle-options.ts";
import { PEERS } from "./peers.ts";

const BANNER = [
  // Any chunk may be the first to run.
  'import"../../cli/launcher/require-node.js";',
  // Bundled CommonJS packages still call `require` for Node's own modules.
  'import{createRequire as __createRequire}from"node:module";',
  "const require=__createRequire(import.meta.url),__filename=import.meta.filename;",
].join("");

/** A server in someone else's program gives its warnings to listeners, and not to stderr. */
const quietServerKit: Plugin = {
  name: "quiet-server-kit",
  setup({ onResolve }) {
    const path = resolve("library/src/server-kit.ts");
    onResolve({ filter: /\/log\.ts$/ }, ({ importer }) =>
      importer.startsWith(resolve("packages/server-kit")) ? { path } : undefined,
    );
  },
};

export async function buildJavaScript(
  entryPoints: Record<string, string>,
  outdir: string,
): Promise<void> {
  await build({
    ...BUNDLE_OPTIONS,
    entryPoints,
    outdir,
    // Other people will see these names in stack traces, and LangChain names a run after its class.
    keepNames: true,
    external: [...BUNDLE_OPTIONS.external, ...PEERS],
    banner: { js: BANNER },
    plugins: [...BUNDLE_OPTIONS.plugins, quietServerKit, sourceLocations(outdir)],
  });
}

/**
 * Our modules find their data from their own location, but here the modules of many packages land
 * in one folder. So `import.meta` is made to give the location of the source.
 */
function sourceLocations(outdir: string): Plugin {
  return {
    name: "source-locations",
    setup({ onLoad }) {
      onLoad({ filter: /\.ts$/, namespace: "file" }, async ({ path }) => {
        const source = relative(outdir, path).replaceAll("\\", "/");
        const contents = (await readFile(path, "utf8"))
          .replaceAll("import.meta.url", `new URL("${source}", import.meta.url).href`)
          .replaceAll("import.meta.dirname", `(import.meta.dirname + "/${posix.dirname(source)}")`);
        return { contents, loader: "ts" };
      });
    },
  };
}
