// Writes the files that `--report` names, each in the format that its ending chooses.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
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
    for (const { file, render } of formats) {
      // XML allows no control character, and a reader should see the invisible ones.
      const text = revealed(render(report).toWellFormed()).replace(/[\ufffe\uffff]/g, "\ufffd");
      try {
        mkdirSync(dirname(userPath(file)), { recursive: true });
        writeFileSync(userPath(file), text);
      } catch (error) {
        throw new UsageError(`Can't write the report to ${file}: ${fileProblem(error)}.`);
      }
    }
  };
}
