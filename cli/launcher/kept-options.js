// Notices an option that was meant for Larkspur, and that npm kept for itself. npm does that when no
// `--` comes first, and PowerShell drops a bare `--` on its way to `npm.ps1`. Only the option's value
// would then arrive, and the command would do something else.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { fail } from "./run.js";

/** The settings that npm makes of options that it takes for abbreviations. `--calls` ends in `-l -s`. */
const READ_AS = new Map([
  ["allow", "allow-same-version"],
  ["calls", "long"],
  ["ignore", "ignore-scripts"],
]);

/**
 * npm gives a script each of its settings as a variable, which is the only trace of a kept option.
 * @param {string} root
 * @param {NodeJS.ProcessEnv} env
 */
export function refuseKeptOptions(root, env) {
  if (env.npm_lifecycle_event !== "start" || !env.npm_config_user_agent?.startsWith("npm/")) return;

  const kept = optionsOfCommands(root).filter((option) =>
    [option, READ_AS.get(option)].some((setting) => setting && wasTyped(setting, root, env)),
  );
  if (kept.length === 0) return;
  fail(
    `npm kept ${kept.map((option) => `--${option}`).join(", ")} for itself, so nothing was run. ` +
      'Begin with npm start "--", and include the quotes, since PowerShell drops a bare --.',
  );
}

/**
 * The page is generated from the commands' help, and can be read before anything is built.
 * `--yes` is left out: CI machines set `npm_config_yes` for npx, and without it Larkspur only asks.
 * @param {string} root
 */
function optionsOfCommands(root) {
  const page = fs.readFileSync(join(root, "docs/commands.md"), "utf8");
  const names = Array.from(page.matchAll(/^\| `(?:-\w, )?--([\w-]+)/gm), ([, name = ""]) => name);
  return [...new Set(names)].filter((name) => name !== "yes");
}

/**
 * A setting may also come from an `.npmrc`, as `timeout` often does. Then npm has it without the variable.
 * @param {string} setting
 * @param {string} root
 * @param {NodeJS.ProcessEnv} env
 */
function wasTyped(setting, root, env) {
  const variable = `npm_config_${setting.replaceAll("-", "_")}`;
  if (!env[variable]) return false;
  const others = Object.entries(env).filter(([name]) => name.toLowerCase() !== variable);
  const args = [env.npm_execpath ?? "", "config", "get", setting];
  const { stdout } = spawnSync(process.execPath, args, {
    cwd: root,
    env: Object.fromEntries(others),
    encoding: "utf8",
  });
  return stdout.trim() !== env[variable];
}
