// Runs a new project with no `npm install`. dev/interop/outside/new.test.ts does the real one.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect } from "vitest";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const read = (...path: string[]) => fs.readFileSync(join(...path), "utf8");

/** A failure's message also has the stdout, where tsc and the test runner report. */
export function npm(cwd: string, args: string[]) {
  const tools = [".", "packages/scaffold"].map((folder) => join(ROOT, folder, "node_modules/.bin"));
  const PATH = [...tools, process.env.PATH].join(delimiter);
  const env = { PATH, HOME: process.env.HOME, npm_config_update_notifier: "false" };
  const running = promisify(execFile)("npm", args, {
    cwd,
    env,
    shell: process.platform === "win32",
  });
  running.catch((error) => {
    error.message += error.stdout;
  });
  return running;
}

/** Links in only the packages that the project declares. */
export function linkPackages(dir: string): string {
  const { dependencies, devDependencies } = JSON.parse(read(dir, "package.json"));
  for (const [name, range] of Object.entries({ ...dependencies, ...devDependencies })) {
    expect(range).toMatch(/^\^?\d/);
    const [found] = fs.globSync(`{.,packages/*,servers/*}/node_modules/${name}`, { cwd: ROOT });
    const link = join(dir, "node_modules", name);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(fs.realpathSync(join(ROOT, found)), link, "junction");
  }
  return dir;
}
