import { homedir } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";

export type Env = Record<string, string | undefined>;

/** The folder for all of Larkspur's state. What can be rebuilt goes in its `cache/`. */
export function larkspurHome(env: Env): string {
  return env.LARKSPUR_HOME
    ? userPath(env.LARKSPUR_HOME)
    : envPaths("larkspur", { suffix: "" }).data;
}

/** A path that a user gave, made absolute. `~` works even where no shell has expanded it. */
export function userPath(path: string, from: string = process.cwd()): string {
  return resolve(from, expandHome(path));
}

/** The same, but a relative path stays as it was typed, for messages that name it. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}
