// The formats of `--report`. To add one, write a function from a `Report` to text in a new file in
// this folder, as junit.ts does, and give it a row below. Then name it in the help of `--report`,
// and under "Reports" in docs/comparing.md.
import { asHtml } from "./html.ts";
import { asJUnit } from "./junit.ts";
import { asMarkdown } from "./markdown.ts";
import type { Report } from "./report.ts";

interface Format {
  /** The file ending that chooses the format, in lower case. */
  ending: string;
  /** The format's name, for messages, if the ending does not make it clear. */
  name?: string;
  render: (report: Report) => string;
}

export const FORMATS: Format[] = [
  { ending: ".html", render: asHtml },
  { ending: ".md", render: asMarkdown },
  { ending: ".xml", name: "JUnit", render: asJUnit },
];
