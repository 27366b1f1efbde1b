// esbuild splits a bundle into files only as ES modules, and `loader.ts` can keep compiled code only
// for scripts. So each file is then turned into CommonJS, which Node can also run alone, as a worker.
import { transform } from "esbuild";
import { parseSync } from "oxc-parser";

/** A script that `loader.ts` runs has no `import()` of its own, so it calls the loader's. */
const BANNER = `"use strict";
const __import = (name) => name.startsWith("./") ? Promise.resolve(name).then(require) : module.import?.(name) ?? import(name);
const __meta = { filename: __filename, dirname: __dirname, get url() { return require("node:url").pathToFileURL(__filename).href; } };`;

export async function toCommonJs(esm: string, isEntry: boolean): Promise<string> {
  const source = renameDynamicImports(isEntry ? wrapTopLevelAwait(esm) : esm);
  const { code } = await transform(source, {
    format: "cjs",
    minify: true,
    banner: BANNER,
    define: { "import.meta": "__meta" },
  });
  return code;
}

function renameDynamicImports(source: string): string {
  // Parsing is slow, and the largest files are tables with no `import()`.
  if (!source.includes("import(")) return source;
  const starts = parseSync("chunk.mjs", source).module.dynamicImports.map(({ start }) => start);
  return starts
    .toSorted((a, b) => b - a)
    .reduce((text, start) => `${text.slice(0, start)}__${text.slice(start)}`, source);
}

/** CommonJS has no top-level `await`, so the code after the imports goes in the promise `started`. */
function wrapTopLevelAwait(source: string): string {
  const { body } = parseSync("main.mjs", source).program;
  const textOf = (imports: boolean): string =>
    body
      .filter(({ type }) => (type === "ImportDeclaration") === imports)
      .map(({ start, end }) => source.slice(start, end))
      .join(";\n");
  return `${textOf(true)};\nexport const started = (async () => {\n${textOf(false)}\n})();`;
}
