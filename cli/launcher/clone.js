// What the npm scripts run in a clone: install and build what the job needs, then do the job.
//
//   clone.js build                 build everything, including the library
//   clone.js prepare               the same, when npm packs the clone or installs it from git
//   clone.js start [ARGS]          `larkspur ARGS`, in the folder where the user typed the command
//   clone.js project NAME [PART]   one of `projects`: its chat, or its `server` or `test`, perhaps `offline`
//   clone.js node FILE [ARGS]      a script, on the workspace's Node and with its tools on PATH
//   clone.js tool FILE [ARGS]      the same, for a script that needs no build
import fs from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, targetOfCommand } from "./build.js";
import { install, subfolders } from "./install.js";
import { refuseKeptOptions } from "./kept-options.js";
import { suitableNode } from "./node.js";
import { fail, handOver } from "./run.js";

const [job, ...args] = process.argv.slice(2);
// pnpm runs `prepare` too, in the middle of the install that this script would start.
if (job === "prepare" && process.env.npm_config_user_agent?.startsWith("pnpm")) process.exit();

const root = fileURLToPath(new URL("../..", import.meta.url));
if (job === "start") refuseKeptOptions(root, process.env);

const manifest = JSON.parse(fs.readFileSync(join(root, "package.json"), "utf8"));
const node = suitableNode();

const bins = ["dev/scripts", "."].map((folder) => join(root, folder, "node_modules/.bin"));
const toolEnv = {
  ...process.env,
  PATH: [dirname(node), ...bins, process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  // `npm start -s` would silence a failing install too.
  npm_config_loglevel: "error",
};

/** What Node is to run for `npm run project -- NAME [PART] [offline]`, and in which folder. */
function chooseProject() {
  const options = args.at(-1) === "offline" ? ["offline"] : [];
  const [name = "", part = "chat", extra] = args.slice(0, args.length - options.length);
  const names = subfolders(root, "projects").map((folder) => basename(folder));
  const parts = new Map([
    ["chat", "chat.ts"],
    ["server", "server.ts"],
    ["test", "--test"],
  ]);
  const script = parts.get(part);
  if (!names.includes(name) || !script || extra)
    fail(`type npm run project -- NAME [server|test]. The projects are ${names.join(", ")}.`);

  const cwd = join(root, "projects", name);
  if (options.length > 0 && (part === "test" || !fs.existsSync(join(cwd, "offline.ts"))))
    fail(`the ${part} of ${name} has no made-up weather, so leave out the word offline.`);
  return { nodeArgs: [script, ...options], cwd };
}

/** @param {boolean} withDevPackages */
function installPackages(withDevPackages) {
  install({ withDevPackages, packageManager: manifest.packageManager }, root, toolEnv);
}

if (job === "start") {
  const target = targetOfCommand(args);
  // The lab's page and the exercises' kits are built from dev packages.
  installPackages(target === "programs");
  await build(target, root, toolEnv);
  const cwd = process.env.INIT_CWD ?? process.cwd();
  handOver(node, [join(root, manifest.bin.larkspur), ...args], { cwd });
} else if (job === "project") {
  const { nodeArgs, cwd } = chooseProject();
  installPackages(false);
  handOver(node, nodeArgs, { cwd, env: toolEnv });
} else if (job === "node" || job === "tool") {
  installPackages(true);
  if (job === "node") await build("programs", root, toolEnv);
  handOver(node, args, { cwd: root, env: toolEnv });
} else {
  installPackages(true);
  await build("all", root, toolEnv);
}
