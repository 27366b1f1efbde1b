// `dotenv` misreads Windows paths and a `#` in a password, and is quadratic in a run of spaces.
import { readUnicodeFile } from "./files.ts";

const MAX_MEGABYTES = 1;

/** In a Windows path a backslash is no escape, unless every one of them is doubled. */
const WINDOWS_PATH = /"((?:[A-Za-z]:|\.{1,2}|\\)\\[^"]*)"/;
const ESCAPED = /"((?:\\[\s\S]|[^"\\])*)"/;
const QUOTED = `(?:${WINDOWS_PATH.source}|${ESCAPED.source}|'[^']*'|\`[^\`]*\`)`;

/** A line, or several where a quoted value goes on. `.`, `^` and `$` would also end one at U+2028. */
const STATEMENT = new RegExp(
  String.raw`[^\n=#]*=[ \t]*${QUOTED}[ \t]*(?:#[^\n]*)?(?![^\n])|[^\n]+`,
  "g",
);

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", '"': '"', "\\": "\\" };

/** The variables in a `.env` file, in the syntax of any common shell. */
export async function readEnvFile(file: string): Promise<Record<string, string>> {
  const text = (await readUnicodeFile(file, MAX_MEGABYTES)).replace(/\r\n?/g, "\n");
  return Object.fromEntries((text.match(STATEMENT) ?? []).flatMap(variablesIn));
}

function variablesIn(statement: string): [name: string, value: string][] {
  const text = statement
    .replace(/[\uFEFF\u200B]/g, "")
    .trim()
    .replace(/^set\s+"([\w.-]+=.*)"$/is, "$1");
  const [start, name] = /^(?:export\s+|set\s+|\$env:)?([\w.-]+)(?:\s*=|:(?=\s))/i.exec(text) ?? [];
  return start && name ? [[name, valueIn(text.slice(start.length))]] : [];
}

function valueIn(written: string): string {
  const value = written.trimStart();
  const [, path] = new RegExp(`^${WINDOWS_PATH.source}`).exec(value) ?? [];
  if (path?.replaceAll("\\\\", "").includes("\\")) return path;
  const [, escaped] = new RegExp(`^${ESCAPED.source}`).exec(value) ?? [];
  if (escaped) return escaped.replace(/\\(.)/g, (all, next) => ESCAPES[next] ?? all);
  const [, , literal] = /^(["'`])(.*?)\1\s*(?:#|$)/s.exec(value) ?? [];
  if (literal !== undefined) return literal;

  // A `#` starts a comment only after a space: passwords and URLs have them too.
  const bare = written.split(/\s#/)[0]?.trim() ?? "";
  return /^[“‘](.*)[”’]$/s.exec(bare)?.[1] ?? bare;
}
