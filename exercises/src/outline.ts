// What an exercise's checks are called and worth. They are loaded but not run, so no program starts.
import { join } from "node:path";
import { connectionOptions } from "@larkspur/host/connections/options";
import { type Answer, openBench } from "./bench/bench.ts";
import { Evidence } from "./bench/evidence.ts";
import { type LoadedCheck, loadChecks, unknownKeys } from "./checks-file.ts";
import type { CourseOptions, Exercise } from "./course.ts";
import { programAt } from "./workspace.ts";

export interface OutlineOptions extends CourseOptions, Pick<Answer, "readConfig"> {
  warn: (text: string) => void;
}

/** The checks in one of the exercise's files. It warns of any unknown key in them. */
export async function outline(
  { folder }: Exercise,
  file: string,
  { readConfig, launcher, env, warn }: OutlineOptions,
): Promise<LoadedCheck[]> {
  const dir = join(folder, "starter");
  const connectOptions = connectionOptions([], { env });
  const starter = { entry: programAt(dir), dir, connectOptions, readConfig, launcher };
  const { bench, close } = openBench(starter, "", new Evidence());
  const checks = await loadChecks(file, bench).finally(close);
  for (const warning of unknownKeys(file, checks)) warn(warning);
  return checks;
}
