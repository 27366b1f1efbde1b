// `node start.js` runs this exercise, on Node 20.11 or newer and from any folder.
// `node start.js FILE.ts` runs another of its files. There is nothing here to change.
import { existsSync, readFileSync } from "node:fs";
import module from "node:module";
import { fileURLToPath } from "node:url";

// Node keeps the code that it compiles, so that the next start is quicker.
const packages = fileURLToPath(new URL("node_modules", import.meta.url));
if (existsSync(packages)) module.enableCompileCache?.(`${packages}/.cache/node`);

// Print errors without the stack frames of Node and the packages, which would bury your own.
process.on("uncaughtException", (error) => {
  const lines = String(error?.stack ?? error).split("\n");
  console.error(lines.filter((line) => !/^\s+at .*(node:|node_modules)/.test(line)).join("\n"));
  process.exit(1);
});

if (module.registerHooks) module.registerHooks(await import("./typescript.js"));
else module.register("./typescript.js", import.meta.url);

const { main } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8").trim());
const [named] = process.argv[2]?.endsWith(".ts") ? process.argv.splice(2, 1) : [];
await import(new URL(named ?? main ?? "server.ts", import.meta.url).href);
