import { execFile } from "node:child_process";
import { existsSync, globSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { node20 } from "@larkspur/testing/old-node";
import { inject } from "vitest";

const ROOT = join(import.meta.dirname, "../../..");

/** The path of the packed package. The first test file to ask packs it, and the others wait. */
export async function tarball(): Promise<string> {
  const folder = join(inject("runFolder"), "packed");
  const outcome = join(folder, "outcome");
  // Only the call that makes the folder is given its path.
  if (mkdirSync(folder, { recursive: true })) {
    writeFileSync(`${outcome}.draft`, await pack(folder).then(() => "", String));
    renameSync(`${outcome}.draft`, outcome);
  }
  while (!existsSync(outcome)) await sleep(200);

  const failure = readFileSync(outcome, "utf8");
  const [file] = globSync(join(folder, "*.tgz"));
  if (failure || !file) throw new Error(`npm pack failed. ${failure}`);
  return file;
}

/** It packs on Node 20 where there is one, since the launcher has more to do there. */
async function pack(folder: string): Promise<void> {
  const node = node20({ skip: () => process.execPath as never });
  const env = { ...process.env, PATH: [dirname(node), process.env.PATH].join(delimiter) };
  await promisify(execFile)("npm", ["pack", "--pack-destination", folder], { cwd: ROOT, env });
}
