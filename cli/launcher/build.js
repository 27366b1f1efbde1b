// Builds a clone. turbo decides what is out of date, from the inputs in turbo.json.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { commandLine, fail } from "./run.js";

/** What turbo is asked for. Each target includes the one before it. */
const TARGETS = {
  chat: ["@larkspur/cli#chat"],
  commands: ["build", "--filter=@larkspur/cli", "--filter=./servers/*"],
  // This adds the lab's page and the exercises' kits.
  programs: ["build", "--filter=!@larkspur/library"],
  all: ["build"],
};

/** @typedef {keyof typeof TARGETS} Target */

/**
 * The smallest target that `larkspur ARGS` needs.
 * @param {string[]} args
 * @returns {Target}
 */
export function targetOfCommand(args) {
  const [command = "chat"] = args;
  if (command === "lab" || command === "exercise") return "programs";
  const isChat = command === "chat" || command.startsWith("-");
  return isChat && !args.some((arg) => /^--(server|config)\b/.test(arg)) ? "chat" : "commands";
}

/**
 * turbo's output is shown only if it fails, since it prints a summary even when it has nothing to do.
 * @param {Target} target
 * @param {string} root
 * @param {NodeJS.ProcessEnv} env
 */
export async function build(target, root, env) {
  const options = ["--cache=local:rw", "--output-logs=new-only", "--log-order=stream"];
  const args = ["--skip-infer", "run", ...TARGETS[target], ...options];
  const { file, rest, shell } = commandLine("turbo", args);
  const turbo = spawn(file, rest, { cwd: root, env, shell, stdio: ["ignore", "pipe", "pipe"] });

  let output = "";
  for (const stream of [turbo.stdout, turbo.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      const wasBuilding = output.includes("cache miss");
      output += text;
      if (!wasBuilding && output.includes("cache miss"))
        console.error("larkspur: running the build…");
    });
  }
  const [status] = await once(turbo, "close").catch(({ message }) =>
    fail(`turbo did not start (${message}). Delete node_modules, and try again.`),
  );
  if (status === 0) return;
  console.error(output);
  fail("the build failed; the cause is above.");
}
