// A student's config must not get the instructor's variables by naming the file that holds them.
import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { UsageError } from "@larkspur/platform/errors";

/** Throws if `file`, or what it links to, is outside `folder`. */
export function refuseOutside(folder: string, file: string): void {
  if (existsSync(file) && !realpathSync(file).startsWith(realpathSync(folder) + sep))
    throw new UsageError(`${file} is outside the config's folder, so a check does not read it.`);
}
