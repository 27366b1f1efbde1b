// The file that `--out` names, which holds the result of a long piece of work.
import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { writeAtomically } from "@larkspur/platform/files";
import { userPath } from "@larkspur/platform/folders";

/**
 * Checks now that the file can be made, and returns the function that writes it. A file that is
 * already there is refused, since it may hold the user's own corrections.
 */
export function newFile(path: string): (text: string) => void {
  const file = userPath(path);
  const guarded = (step: () => void): void => {
    try {
      if (existsSync(file)) throw new Error("it already exists");
      step();
    } catch (error) {
      throw new UsageError(`Can't write ${path}: ${fileProblem(error)}. Give --out another name.`);
    }
  };
  guarded(() => {
    mkdirSync(dirname(file), { recursive: true });
    accessSync(dirname(file), constants.W_OK);
  });
  return (text) => guarded(() => writeAtomically(file, text));
}
