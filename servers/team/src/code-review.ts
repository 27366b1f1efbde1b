import { completable } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Prompt } from "./prompt.ts";

/** The completions for `language`. A language that is not listed is accepted too. */
const LANGUAGES = [
  "C",
  "C#",
  "C++",
  "Go",
  "Java",
  "JavaScript",
  "Python",
  "Rust",
  "SQL",
  "TypeScript",
];

export const codeReview = {
  title: "Review code",
  description: "Reviews a piece of code for bugs, performance and readability.",
  argsSchema: z.object({
    language: completable(
      z.string().regex(/\S/, "Name the language.").describe("Such as TypeScript"),
      (typed) => LANGUAGES.filter((name) => name.toLowerCase().startsWith(typed.toLowerCase())),
    ),
    code: z.string().regex(/\S/, "Give the code to review.").describe("The code to review"),
  }),
};

export function writeCodeReview({ language, code }: z.infer<typeof codeReview.argsSchema>): string {
  const name = language.replace(/[\s`]+/g, " ").trim();
  // The fence is longer than any run of backticks in the code, so that the code can't close it.
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return [
    `Review this ${name} code for:`,
    "1. Bugs: wrong results, unhandled cases and unsafe input.",
    "2. Performance: needless work, and what grows badly with size.",
    "3. Readability: names, structure and comments.",
    "For each finding, quote the line and suggest a fix. Put the most serious first.",
    "",
    fence + name.toLowerCase().replaceAll(" ", "-"),
    code,
    fence,
  ].join("\n");
}

/** `code_review` in the form that a folder's prompts have, so that it can be listed with them. */
export const CODE_REVIEW: Prompt = {
  name: "code_review",
  title: codeReview.title,
  description: codeReview.description,
  arguments: Object.entries(codeReview.argsSchema.shape).map(([name, { description }]) => ({
    name,
    description,
    required: true,
  })),
  write: (values) => writeCodeReview(codeReview.argsSchema.parse(Object.fromEntries(values))),
};
