import { userPath } from "@larkspur/platform/folders";
import { shellWord } from "@larkspur/platform/format";
import type { CourseOptions } from "./course.ts";

/** A command for the learner to paste. Its paths are full, since `npm test` runs in another folder. */
export function commandLine({ command, from }: CourseOptions, ...args: string[]): string {
  const words = [...args, ...(from === undefined ? [] : ["--from", userPath(from)])];
  return `${command} exercise ${words.map(shellWord).join(" ")}`;
}
