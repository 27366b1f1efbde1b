// Lets Node load TypeScript, which Node 20 can't by itself. Types are dropped, not checked.
// It also refuses a package that the exercise does not declare, which a grader would not have.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { fileURLToPath } from "node:url";

const { transform } = await import("sucrase").catch(() => {
  throw new Error("This folder's node_modules is missing. Run `npm install` in it.");
});

const folder = new URL(".", import.meta.url).href;
const { larkspur } = JSON.parse(readFileSync(new URL("package.json", folder), "utf8").trim());

/** @type {import("node:module").ResolveHookSync} */
export function resolve(specifier, context, nextResolve) {
  const { parentURL = "" } = context;
  const isYours =
    parentURL.startsWith(folder) && !parentURL.includes("node_modules/", folder.length);
  const name = /^(@[^/]+\/)?\w[^/:]*(?=\/|$)/.exec(specifier)?.[0];
  if (isYours && name && !isBuiltin(specifier) && larkspur?.packages?.includes(name) === false) {
    throw new Error(
      `"${name}" is not one of this exercise's packages, which are ${larkspur.packages.join(", ")}.`,
    );
  }
  return nextResolve(specifier, context);
}

/** @type {import("node:module").LoadHookSync} */
export function load(url, context, nextLoad) {
  if (!url.startsWith("file:") || !url.endsWith(".ts")) return nextLoad(url, context);
  const filePath = fileURLToPath(url);
  const bytes = readFileSync(filePath);
  // Windows PowerShell saves UTF-16.
  const source = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  const { code } = transform(source, {
    transforms: ["typescript"],
    disableESTransforms: true,
    filePath,
  });
  return { format: "module", source: code, shortCircuit: true };
}
