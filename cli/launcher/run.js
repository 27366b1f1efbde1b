// How the launcher runs other programs.
import { spawn, spawnSync } from "node:child_process";
import { isatty } from "node:tty";

/**
 * Runs a set-up step. Its output goes to stderr and it gets no input, because stdin and stdout may
 * belong to an MCP host.
 * @param {string} command
 * @param {string[]} args
 * @param {string} cwd
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {boolean} whether it worked
 */
export function runSetupStep(command, args, cwd, env = process.env) {
  const { file, rest, shell } = commandLine(command, args);
  return spawnSync(file, rest, { cwd, env, shell, stdio: ["ignore", 2, 2] }).status === 0;
}

/**
 * On Windows npm and turbo are `.cmd` files, which only a shell can start, and Node 24 warns unless
 * a shell is given one line. The arguments are all our own, and none needs quotes.
 * @param {string} command
 * @param {string[]} args
 */
export function commandLine(command, args) {
  return process.platform === "win32"
    ? { file: [command, ...args].join(" "), rest: [], shell: true }
    : { file: command, rest: args, shell: false };
}

/**
 * Runs a script on another Node as if it were this process: same streams, signals and exit status.
 * @param {string} node
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export function handOver(node, args, options = {}) {
  const child = spawn(node, args, { ...options, stdio: ["inherit", "inherit", "inherit", "ipc"] });
  const inTerminal = [0, 1, 2].some(isatty);

  process.on("SIGTERM", () => child.kill("SIGTERM"));
  process.on("SIGHUP", () => child.kill("SIGHUP"));
  // A terminal sends Ctrl-C to both processes already.
  process.on("SIGINT", () => inTerminal || child.kill("SIGINT"));

  child.on("exit", (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

/** Ends a child of `handOver` when its parent is killed. SIGKILL can't be passed on, but it closes the IPC channel. */
export function followParent() {
  if (!process.channel) return;
  process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));
  process.channel.unref();
}

/**
 * Ends the launcher with one line of explanation.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`larkspur: ${message}`);
  process.exit(2);
}
