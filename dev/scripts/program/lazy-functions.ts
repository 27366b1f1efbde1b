// These packages build Unicode tables as they load, which takes a twelfth of a chat's start. Each is
// one function, so in a bundle it is loaded at its first call.
import type { Plugin } from "esbuild";

const PACKAGES = /^(string-width|wrap-ansi)$/;

export const lazyFunctions: Plugin = {
  name: "lazy-functions",
  setup({ onResolve, onLoad, resolve }) {
    const namespace = "lazy-function";
    onResolve({ filter: PACKAGES }, async ({ path, kind, resolveDir }) => {
      if (kind !== "import-statement") return undefined;
      const real = await resolve(path, { kind: "require-call", resolveDir });
      return { path: real.path, errors: real.errors, namespace };
    });
    onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `let real;
        export default (...args) => (real ??= require(${JSON.stringify(path)}).default)(...args);`,
      resolveDir: ".",
    }));
  },
};
