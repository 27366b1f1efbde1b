// Writes the files that `--report` names, each in the format that its ending chooses.
import { closeSync, lstatSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname, extname } from "node:path";
import { appendWhole } from "@larkspur/platform/append";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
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
        writeInPlace(userPath(file), text);
      } catch (error) {
        problems.push(`Can't write the report to ${file}: ${fileProblem(error)}.`);
      }
    }
    if (problems.length > 0) throw new UsageError(problems.join("\n"));
  };
}

/**
 * Leaves the whole text or nothing. A rename would keep an earlier report, which may be a pass, and
 * can't replace a file that is mounted into a container.
 */
function writeInPlace(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, "w");
  try {
    appendWhole(descriptor, text);
  } catch (error) {
    // The file is empty by now, so it does no harm if it can't be removed.
    try {
      if (lstatSync(file).isFile()) rmSync(file);
    } catch {}
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
