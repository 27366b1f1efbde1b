// The links between notes: `[[Name#heading|label]]`, `![[Name]]` and `[label](Name.md)`.
import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { MarkdownIt, StateInline, Token } from "markdown-it";
import { isMedia, MAX_TITLE, nameKey, withoutExtension } from "./text.ts";

// Parsing more at once would hold up other requests.
export const MAX_PARSED_CHARACTERS = 1_000_000;
const PIECE_LENGTH = 20_000;

// YAML between `---` lines, or TOML between `+++` lines.
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:[^\n]*\n){0,1000}?)\1[ \t]*(?:\n|$)/;
const TOML_TABLE = /^[ \t]*\[\[[^\n\]]*\]\][ \t]*$/gm;

// The parser knows no footnotes. A definition such as `[^1]: text` is laid out as a list's item is,
// with its later paragraphs indented by four spaces, so it is parsed as one.
const FOOTNOTE = /^([ \t>]*)\[\^[^\]\n]{1,200}\]:/gm;

let parser: Promise<MarkdownIt> | undefined;

/** The targets of a note's links, as written and without repeats. Links in code and comments are ignored. */
export async function linksIn(text: string): Promise<string[]> {
  if (!text.includes("[")) return [];
  parser ??= loadParser();
  const [markdown, env] = [await parser, {}];
  const targets = new Set<string>();
  let parsed = 0;
  const [settings, body] = splitFrontMatter(text.slice(0, MAX_PARSED_CHARACTERS));
  const lines = settings.map((content) => ({ type: "inline", content }));
  const blocks = markdown.parse(body.replace(FOOTNOTE, "$1-   footnote "), env);
  for (const { type, content } of [...lines, ...blocks]) {
    if (type !== "inline" || !content.includes("[")) continue;
    // A huge paragraph is parsed in overlapping pieces, so that other requests get a turn.
    for (let start = 0; start < content.length; start += PIECE_LENGTH) {
      const [piece, tokens]: [string, Token[]] = [
        content.slice(start, start + PIECE_LENGTH + MAX_TITLE),
        [],
      ];
      markdown.inline.parse(piece, markdown, env, tokens);
      for (const token of tokens) targets.add(targetOf(token));
      parsed += piece.length;
      if (parsed < PIECE_LENGTH) continue;
      parsed = 0;
      await yieldToEventLoop();
    }
  }
  return [...targets].filter((target) => target && target.length <= MAX_TITLE);
}

/**
 * The lines of a note's front matter, and the rest. Parsed as Markdown, an indented setting would be
 * code, and a stray backtick or tag would hide the links after it.
 */
function splitFrontMatter(note: string): [settings: string[], body: string] {
  const text = note.replace(/\r\n?/g, "\n");
  const [block = "", fence, source = ""] = FRONT_MATTER.exec(text) ?? [];
  const settings = fence === "+++" ? source.replace(TOML_TABLE, "") : source;
  return [settings.split("\n"), text.slice(block.length)];
}

async function loadParser(): Promise<MarkdownIt> {
  const { default: markdownIt } = await import("markdown-it");
  const markdown = markdownIt({ html: true, maxNesting: 40 });
  // Otherwise `[Owner]: [[Rota]]` would define a reference, whose address is `[[Rota]]`.
  markdown.validateLink = (address) => !/^!?%5B%5B/.test(address);
  // `linksIn` parses only the paragraphs that may hold a link.
  markdown.core.ruler.disable("inline");
  markdown.inline.ruler.enableOnly(["text", "escape", "backticks", "link", "image", "html_inline"]);
  markdown.inline.ruler2.enableOnly([]);
  markdown.inline.ruler.before("link", "wiki", wikiLink);
  return markdown;
}

function targetOf(token: Token): string {
  if (token.type === "wiki") return linkTargets(token.content).at(-1) ?? "";
  const address = String(token.attrGet("href") ?? token.attrGet("src") ?? "");
  if (!address || URL.canParse(address) || address.startsWith("//")) return "";
  return withoutExtension(percentDecode(address.split("#")[0] ?? ""));
}

/** The parser's rule for `[[…]]`, which is not part of Markdown itself. */
function wikiLink(state: StateInline, silent: boolean): boolean {
  // In silent mode the parser is finding the end of a label, where brackets need only be balanced.
  if (silent || !state.src.startsWith("[[", state.pos)) return false;
  const rest = state.src.slice(state.pos + 2, Math.min(state.posMax, state.pos + MAX_TITLE));
  const inside = rest.slice(0, Math.max(0, rest.indexOf("]]")));
  if (!inside || inside.startsWith("[") || inside.includes("[[") || inside.includes("\n"))
    return false;
  state.push("wiki", "", 0).content = inside;
  state.pos += inside.length + 4;
  return true;
}

/** The titles that the inside of a `[[link]]` may mean. A `#` usually starts a heading, but may be part of a file name. */
export function linkTargets(inside: string): string[] {
  // In a Markdown table, the `|` before a label is written `\|`.
  const [unlabelled = ""] = inside.replace("\\|", "|").split("|");
  const [name = ""] = unlabelled.split("#");
  const hasPlainHeading = !unlabelled.includes("/", name.length);
  return (hasPlainHeading ? [unlabelled, name] : [name]).map((target) =>
    withoutExtension(target.trim()),
  );
}

/**
 * Tells which of the notes that share a file name a link means: the one at that path from the linking
 * note, or from the top of the folder, or else the one with the shortest title that ends that way.
 */
export function resolverFor(named: string[]): (target: string, from: string) => string | undefined {
  const exact = new Set(named);
  const [byPath, byEnding] = [new Map<string, string>(), new Map<string, string>()];
  for (const title of named.toSorted((a, b) => b.length - a.length)) {
    byPath.set(nameKey(title), title);
    const parts = nameKey(title).split("/");
    for (const depth of parts.keys()) byEnding.set(parts.slice(depth).join("/"), title);
  }
  const at = (path: string): string | undefined =>
    exact.has(path) ? path : byPath.get(nameKey(path));
  return (target, from) =>
    at(posix.join(target.startsWith("/") ? "." : posix.dirname(from), target)) ??
    at(posix.join(".", target)) ??
    byEnding.get(nameKey(target));
}

export function isAttachment(target: string): boolean {
  return isMedia(target) || /\.(?:base|canvas|pdf)$/i.test(target);
}
