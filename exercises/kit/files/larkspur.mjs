// `node larkspur.mjs ARGS` is the `larkspur` command, whether or not you have installed that.
// `npm test` runs it too. There is nothing here to change.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

// .larkspur.json holds paths of the machine on which this folder was started, so Git ignores it.
const marker = new URL(".larkspur.json", import.meta.url);
const paths = existsSync(marker) ? JSON.parse(readFileSync(marker, "utf8").trim()) : {};
const { launcher } = paths;
// A clone of an instructor's exercise has no path to their set, so it uses its own copy.
const copy = fileURLToPath(new URL(".exercise", import.meta.url));
const from = [paths.from, copy].find((path) => path && existsSync(path)) ?? paths.from;

const { argv } = process;
if (from && argv[2] === "exercise" && argv[3] && !argv.some((arg) => arg.startsWith("--from")))
  argv.splice(4, 0, "--from", from);

if (launcher && existsSync(launcher)) {
  await import(pathToFileURL(launcher).href);
} else {
  // On Windows the command is a `.cmd` file, which only a shell can start.
  const shell = process.platform === "win32";
  const args = argv.slice(2).map((arg) => (shell ? `"${arg}"` : arg));
  const { status, error } = spawnSync("larkspur", args, { stdio: "inherit", shell });
  if (error) {
    console.error(
      `Can't find Larkspur. Install it as a command, or name your clone of it in .larkspur.json:
  { "launcher": "/path/to/larkspur/cli/launcher/larkspur.js" }`,
    );
  }
  process.exitCode = status ?? 2;
}
