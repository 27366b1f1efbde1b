// `--report`: the file's ending chooses its format.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { revealed } from "@larkspur/platform/printable";
import { asHtml } from "./html.ts";
import { asJUnit } from "./junit.ts";
import { asMarkdown } from "./markdown.ts";
import type { Report } from "./report.ts";

const FORMATS = new Map([
  [".html", asHtml],
  [".md", asMarkdown],
  [".xml", asJUnit],
]);

export function reportWriter(files: string[]): (report: Report) => void {
  const formats = files.map((file) => {
    const render = FORMATS.get(extname(file).toLowerCase());
    if (render) return { file, render };
    throw new UsageError(
      `--report takes a file that ends in .html, .md or .xml (JUnit), and ${file} does not.`,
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
