import { createRequire } from "node:module";
import { COMPILE_CACHE, larkspur } from "../src/program.ts";

/** Pipes lines into `larkspur --json`, and returns its events beside its output. */
export const chat = chatOn(larkspur);

/**
 * Makes a `chat` function from a function that runs the command, in a process of its own or in this
 * one.
 */
export function chatOn(run) {
  return async (args, lines, env = {}, cwd = undefined) => {
    // With no key, here or in a `.env`, the default model would need a download.
    const model = "OPENAI_API_KEY" in env || cwd ? {} : { LARKSPUR_MODEL: "manual" };
    const input = `${lines.join("\n")}\n`;
    const outcome = await run(["--json", ...args], { input, env: { ...model, ...env }, cwd });
    return { ...outcome, ...eventsIn(outcome.stdout) };
  };
}

function eventsIn(stdout) {
  const events = stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const texts = (type, level = undefined) =>
    events.filter((event) => event.type === type && event.level === level).map(({ text }) => text);
  return {
    events,
    answer: texts("text").join(""),
    results: texts("tool_result"),
    errors: texts("error"),
    warnings: texts("notice", "warning"),
    notices: texts("notice", "info"),
    shown: texts("notice", "result"),
  };
}

/** A request's messages after the system's, as `[role, content]`. */
export function sent(request) {
  return request.messages.slice(1).map(({ role, content }) => [role, content]);
}

export function toolNames(request) {
  return (request.tools ?? []).map((tool) => tool.function.name);
}

/** A config entry for the real reference server. */
export function filesystemServer(folder, name = "@modelcontextprotocol/server-filesystem") {
  const main = createRequire(import.meta.url).resolve(`${name}/dist/index.js`);
  return { command: process.execPath, args: [main, folder], env: COMPILE_CACHE };
}

/** A config entry for the reference server that has every feature of the older protocol. */
export function everythingServer() {
  const name = "@modelcontextprotocol/server-everything";
  const main = createRequire(import.meta.url).resolve(`${name}/dist/index.js`);
  return { command: process.execPath, args: [main], env: COMPILE_CACHE };
}
