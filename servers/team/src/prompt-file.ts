// One prompt's file: front matter, then a message with {{placeholders}}.
import { type DeclaredArgument, MAX_ARGUMENTS, NAME, parseFrontMatter } from "./front-matter.ts";
import { normalName, type Prompt, PromptError } from "./prompt.ts";

const BRACES = String.raw`\{\{[^\S\n]*(${NAME})[^\S\n]*\}\}`;
// VS Code's prompt files have ${input:name} and ${input:name:hint}.
const VS_CODE = String.raw`\$\{input:(${NAME})(?::[^{}\n]*)?\}`;
const PLACEHOLDER = new RegExp(String.raw`\\(\{\{|\$\{(?=input:))|${BRACES}|${VS_CODE}`, "gu");
// A placeholder with spaces or dots in its name, which is a mistake. GitHub's ${{ a.b }} is left alone.
const MISNAMED = new RegExp(String.raw`(?<![\\$])\{\{ *(${NAME}(?:[ .]${NAME})+) *\}\}`, "u");
const FENCE = /^\s*-{3,}\s*$/;
// Only an unindented `---` ends the front matter, since an indented one may be inside a value.
const CLOSING_FENCE = /^(?:-{3,}|\.{3})\s*$/;
const MAX_FILLED_CHARACTERS = 16_000_000;

/** Throws a `PromptError` for a file that would not do what its author meant. */
export function parsePrompt(fileName: string, text: string): Prompt {
  // A line ends at a line feed, with any carriage returns before it, or at a lone carriage return.
  const lines = text
    .replace(/\r+\n?/g, (run) => "\n".repeat(run.endsWith("\n") ? 1 : run.length))
    .split("\n");
  const { yaml, bodyStart } = splitFrontMatter(lines);
  const { name, title, description, declared } = parseFrontMatter(yaml);

  const used = placeholdersIn(lines, bodyStart);
  const args =
    declared ?? [...used].map(([name, line]): DeclaredArgument => ({ name, line, required: true }));
  checkArguments(args, used);

  const body = lines.slice(bodyStart).join("\n").trim();
  if (!body)
    throw new PromptError(
      Math.max(bodyStart, 1),
      "the prompt has no text. Write it below any front matter.",
    );
  const defaults = new Map(args.map(({ name, fallback }) => [name, fallback]));

  return {
    name: name ?? fileName,
    title,
    description,
    arguments: args.map(({ name, description, required }) => ({ name, description, required })),
    // Placeholders are replaced in one pass, so a value that looks like a placeholder stays as it is.
    write: (values) => {
      let filled = 0;
      return body.replace(PLACEHOLDER, (_, escaped?: string, inBraces?: string, input?: string) => {
        const name = (inBraces ?? input ?? "").normalize();
        const value = escaped ?? values.get(name) ?? defaults.get(name) ?? "";
        filled += value.length;
        if (filled <= MAX_FILLED_CHARACTERS) return value;
        throw new Error(
          `The values, each as often as it is used, are past the limit of ${MAX_FILLED_CHARACTERS.toLocaleString("en")} characters. Give shorter ones.`,
        );
      });
    },
  };
}

function splitFrontMatter(lines: string[]): { yaml: string; bodyStart: number } {
  const open = lines.findIndex((line) => line.trim() !== "");
  if (!FENCE.test(lines[open] ?? "")) return { yaml: "", bodyStart: 0 };
  const close = lines.findIndex((line, index) => index > open && CLOSING_FENCE.test(line));
  if (close < 0)
    throw new PromptError(open + 1, "the front matter never ends. Close it with a line of ---.");
  // The lines up to the opening `---` become blank, so that YAML's line numbers match the file's.
  return {
    yaml: lines
      .slice(0, close)
      .fill("", 0, open + 1)
      .join("\n"),
    bodyStart: close + 1,
  };
}

/** Each placeholder's name, and the line where it first appears. */
function placeholdersIn(lines: string[], start: number): Map<string, number> {
  const used = new Map<string, number>();
  for (const [index, line] of lines.slice(start).entries()) {
    if (!line.includes("{")) continue;
    const number = start + index + 1;
    const misnamed = MISNAMED.exec(line)?.[1];
    if (misnamed) {
      throw new PromptError(
        number,
        `an argument's name has no spaces or dots. Write {{${misnamed.replace(/[ .]/g, "_")}}}, or \\{{${misnamed}}} to keep it as text.`,
      );
    }
    for (const [, , inBraces, input] of line.matchAll(PLACEHOLDER)) {
      const name = normalName(inBraces ?? input ?? "", number);
      if (name && !used.has(name)) used.set(name, number);
    }
  }
  return used;
}

function checkArguments(args: DeclaredArgument[], used: Map<string, number>): void {
  const excess = args[MAX_ARGUMENTS];
  if (excess)
    throw new PromptError(excess.line, `a prompt may have ${MAX_ARGUMENTS} arguments at most.`);

  const names = new Set<string>();
  for (const { name, line } of args) {
    if (names.has(name))
      throw new PromptError(line, `the argument ${name} is listed twice. Remove one.`);
    names.add(name);
  }
  for (const [name, line] of used) {
    if (names.has(name)) continue;
    throw new PromptError(
      line,
      `{{${name}}} is not among the arguments. Add it to them, or write \\{{${name}}} to keep it as text.`,
    );
  }
  for (const { name, line } of args) {
    if (used.has(name)) continue;
    throw new PromptError(
      line,
      `the argument ${name} is never used. Write {{${name}}} where its value belongs.`,
    );
  }
}
