// The MCP SDK builds a Zod schema for every message of the protocol as it loads, which is a quarter of
// a server's start. A program uses few of them, so in a bundle each is built when it is first used.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { parseSync, Visitor } from "oxc-parser";

const SDK_FILE = /@modelcontextprotocol[\\/](core|server|client)[\\/]dist[\\/].*\.mjs$/;
/** The SDK's own bundler adds `$1` to a name that it has twice. */
const SCHEMA_NAME = /^[A-Z]\w*Schema(\$\d+)?$/;
/** Zod keeps a schema's metadata by its identity, which a proxy does not share. */
const METADATA = /\.(meta|describe)\(/;

const LAZY = `
function __lazy(build) {
  let schema;
  return new Proxy({}, {
    get: (_, name) => (schema ??= build())[name],
    has: (_, name) => name in (schema ??= build()),
  });
}`;

/** Turns each `const ToolSchema = z.object(…)` into `const ToolSchema = __lazy(() => z.object(…))`. */
function withLazySchemas(source: string): string {
  let rewritten = "";
  let copied = 0;
  new Visitor({
    VariableDeclarator({ id, init }) {
      if (id.type !== "Identifier" || !SCHEMA_NAME.test(id.name)) return;
      if (init?.type !== "CallExpression" || init.start < copied) return;
      const call = source.slice(init.start, init.end);
      if (METADATA.test(call)) return;
      rewritten += `${source.slice(copied, init.start)}/* @__PURE__ */ __lazy(() => ${call})`;
      copied = init.end;
    },
  }).visit(parseSync("sdk.mjs", source).program);
  return rewritten + source.slice(copied) + LAZY;
}

export const lazySchemas: Plugin = {
  name: "lazy-schemas",
  setup({ onLoad }) {
    onLoad({ filter: SDK_FILE }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      // Parsing is slow, so a file that declares no schema is left to esbuild.
      return /Schema(\$\d+)? = /.test(source) ? { contents: withLazySchemas(source) } : undefined;
    });
  },
};
