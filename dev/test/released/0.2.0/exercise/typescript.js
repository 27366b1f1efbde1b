// Lets Node load TypeScript, which Node 20 can't by itself. Types are dropped, not checked.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const { transform } = await import("sucrase").catch(() => {
  throw new Error("This folder's node_modules is missing. Run `npm install` in it.");
});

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
