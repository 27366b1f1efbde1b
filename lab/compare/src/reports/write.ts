// Writes the files that `--report` names, each in the format that its ending chooses.
import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { extname } from "node:path";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { writeOutput } from "@larkspur/platform/output";
import { revealed } from "@larkspur/platform/printable";
import { FORMATS } from "./formats.ts";
import type { Report } from "./report.ts";

export function reportWriter(files: string[]): (report: Report) => void {
  const formats = files.map((file) => {
    const render = FORMATS.find(({ ending }) => ending === extname(file).toLowerCase())?.render;
    if (render) return { file, render };
    const endings = FORMATS.map(({ ending, name }) => (name ? `${ending} (${name})` : ending));
    throw new UsageError(
      `--report takes a file that ends in ${endings.slice(0, -1).join(", ")} or ${endings.at(-1)}, and ${file} does not.`,
    );
  });

  return (report) => {
    const problems: string[] = [];
    for (const { file, render } of formats) {
      // XML allows no control character, and a reader should see the invisible ones.
      const text = revealed(render(report).toWellFormed()).replace(/[\ufffe\uffff]/g, "\ufffd");
      try {
        writeOutput(userPath(file), text);
      } catch (error) {
        problems.push(`Can't write the report to ${file}: ${fileProblem(error)}.`);
        if (/ENOSPC|EDQUOT|EFBIG/.test(codeOf(error) ?? "")) removeEarlier(userPath(file));
      }
    }
    if (problems.length > 0) throw new UsageError(problems.join("\n"));
  };
}

/** The report that there was no room to replace would be taken for this run's, and may be a pass. */
function removeEarlier(file: string): void {
  if (existsSync(file) && statSync(file).isFile()) rmSync(realpathSync(file));
}
