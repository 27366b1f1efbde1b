// What the npm scripts run in a clone: install and build what is missing, then do the job.
//
//   clone.js build                 only that, and the library, which nothing else in a clone needs
//   clone.js prepare               the same, when npm packs the clone or installs it from git
//   clone.js start [ARGS]          `larkspur ARGS`, in the folder where the user typed the command
//   clone.js project NAME [PART]   one of `projects`: its chat, or its `server` or `test`
//   clone.js node FILE [ARGS]      a script, on the workspace's Node and with its tools on PATH
import fs from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { suitableNode } from "./node.js";
import { fail, handOver, runSetupStep } from "./run.js";

const [job, ...args] = process.argv.slice(2);
// pnpm runs `prepare` too, in the middle of the install that this script would start.
if (job === "prepare" && process.env.npm_config_user_agent?.startsWith("pnpm")) process.exit();

const root = fileURLToPath(new URL("../..", import.meta.url));
const manifest = JSON.parse(fs.readFileSync(join(root, "package.json"), "utf8"));
const node = suitableNode();

const toolEnv = {
  ...process.env,
  PATH: [dirname(node), join(root, "node_modules/.bin"), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  // `npm start -s` would silence a failing install too.
  npm_config_loglevel: "error",
};

const packages = [
  "cli",
  "client",
  "exercises",
  "library",
  ...subfolders("lab"),
  ...subfolders("servers"),
  ...subfolders("packages"),
];

/**
 * Not files, such as Finder's `.DS_Store`: on Node 20, a look for a path below one throws.
 * @param {string} folder
 */
function subfolders(folder) {
  return fs
    .readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => !entry.isFile())
    .map(({ name }) => join(folder, name));
}

/**
 * When anything at or below a path last changed.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(
    stats.mtimeMs,
    ...fs.readdirSync(path).map((name) => lastChange(join(path, name))),
  );
}

/**
 * Runs a step if an input changed since it last worked, or an output is gone. Asking pnpm and turbo
 * would give the same answer, but adds seconds to every start.
 * @param {string} name
 * @param {{ inputs: string[], outputs: string[], command: string, args: string[] }} step
 */
function whenStale(name, { inputs, outputs, command, args }) {
  const stamp = join(root, "node_modules", `.larkspur-${name}`);
  const fresh =
    outputs.every((output) => fs.existsSync(join(root, output))) &&
    inputs.every((input) => lastChange(join(root, input)) <= lastChange(stamp));
  if (fresh) return;

  console.error(`larkspur: running the ${name}…`);
  if (!runSetupStep(command, args, root, toolEnv)) fail(`the ${name} failed; the cause is above.`);
  fs.writeFileSync(stamp, "");
}

/** What Node is to run for `npm run project -- NAME [PART]`, and in which folder. */
function chooseProject() {
  const [name = "", part = "chat", extra] = args;
  const names = subfolders("projects").map((folder) => basename(folder));
  const parts = new Map([
    ["chat", "chat.ts"],
    ["server", "server.ts"],
    ["test", "--test"],
  ]);
  const script = parts.get(part);
  if (names.includes(name) && script && !extra)
    return { script, cwd: join(root, "projects", name) };
  return fail(`type npm run project -- NAME [server|test]. The projects are ${names.join(", ")}.`);
}

const project = job === "project" ? chooseProject() : undefined;
const manifests = [".", ...packages].map((folder) => join(folder, "package.json"));

whenStale("install", {
  inputs: ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests],
  outputs: ["node_modules/.modules.yaml"],
  command: "npx",
  args: [
    "-y",
    manifest.packageManager,
    "install",
    "--loglevel=error",
    "--config.confirmModulesPurge=false",
  ],
});

const sources = [
  "pnpm-lock.yaml",
  "dev/scripts/bundle-options.ts",
  ...manifests,
  ...packages.map((folder) => join(folder, "src")),
];

whenStale("build", {
  inputs: [
    ...sources,
    "dev/scripts/bundle.ts",
    "dev/scripts/program",
    ...["lab/web/page", "lab/web/recorded", "lab/web/vite.config.ts"],
    "exercises/kit/build.ts",
  ],
  outputs: [
    ...packages
      .filter((folder) => fs.existsSync(join(root, folder, "src/main.ts")))
      .map((folder) => join(folder, "dist/main.js")),
    "lab/web/dist/index.html",
    "exercises/dist/client.json",
  ],
  command: "turbo",
  args: ["run", "build", "--output-logs=errors-only"],
});

if (job === "start") {
  const cwd = process.env.INIT_CWD ?? process.cwd();
  handOver(node, [join(root, manifest.bin.larkspur), ...args], { cwd });
} else if (project) {
  handOver(node, [project.script], { cwd: project.cwd, env: toolEnv });
} else if (job === "node") {
  handOver(node, args, { cwd: root, env: toolEnv });
} else {
  whenStale("library-build", {
    inputs: [...sources, "library/build", "tsconfig.json", "library/tsconfig.json"],
    outputs: ["library/dist/index.js", "library/dist/index.d.ts"],
    command: "node",
    args: ["library/build/build.ts"],
  });
}
