import dotenv from "dotenv";
import { readTextFile } from "./files.ts";

const MAX_MEGABYTES = 1;

/** A line, or several where a quoted value goes on past its end. */
const STATEMENT = /^[^\n=#]*=[ \t]*(?:"(?:\\"|[^"])*"|'[^']*')[ \t]*(?:#.*)?$|^.+/gm;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", '"': '"', "\\": "\\" };

/** The variables in a `.env` file, however it was saved. */
export async function readEnvFile(file: string): Promise<Record<string, string>> {
  const text = (await readTextFile(file, MAX_MEGABYTES)).replace(/\r\n?/g, "\n");
  return dotenv.parse((text.match(STATEMENT) ?? []).map(tidy).filter(Boolean).join("\n"));
}

/** Rewrites what people mean, but the library would misread without a word. */
function tidy(line: string): string {
  const text = line
    .replace(/[\uFEFF\u200B]/g, "")
    .trim()
    .replace(/^set\s+"([\w.-]+=.*)"$/i, "$1");
  const [start, name] = /^(?:export\s+|set\s+|\$env:)?([\w.-]+)\s*=\s*/i.exec(text) ?? [];
  if (!start) return text;

  const value = text.slice(start.length);
  // In a Windows path a backslash is no escape, unless every one of them is doubled.
  const [, path] = /^"((?:[A-Za-z]:|\.{1,2}|\\)\\[^"]*)"/.exec(value) ?? [];
  if (path?.replaceAll("\\\\", "").includes("\\")) return statement(name, path);
  const [, escaped] = /^"((?:\\.|[^"\\])*)"/s.exec(value) ?? [];
  if (escaped)
    return statement(
      name,
      escaped.replace(/\\(.)/g, (all, next) => ESCAPES[next] ?? all),
    );
  if (/^["'`]/.test(value)) return `${name}=${value}`;

  // A `#` starts a comment only after a space: passwords and URLs have them too.
  const bare = text.split(/\s#/)[0]?.slice(start.length).trimEnd() ?? "";
  return statement(name, /^[“‘](.*)[”’]$/.exec(bare)?.[1] ?? bare);
}

/** In quotes that make the library take the value as it is. */
function statement(name: string | undefined, value: string): string {
  const quote = ["'", "`"].find((mark) => !value.includes(mark)) ?? '"';
  return `${name}=${quote}${value}${quote}`;
}
