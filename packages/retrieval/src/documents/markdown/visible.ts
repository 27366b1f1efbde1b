// Makes a page's source read as the published page does. Comments and scripts go, and the tags of
// Jekyll, Eleventy and Hugo become words. Whatever might be prose or code is kept.
import MarkdownIt from "markdown-it";
import { type Block, blocksOf } from "./parse.ts";

/** The tag of a site generator, or one end of a comment or script. */
interface Mark {
  text: string;
  start: number;
  end: number;
  block: Block;
}

const MARK =
  /<!--|-->|<(?:script|style)(?:\s[^<>]{0,500})?>|<\/(?:script|style)>|\{%[^{}]{0,2000}%\}|\{\{[^{}]{0,2000}\}\}/iy;
const MAY_HAVE_MARK = /<[!s/]|-->|\{[{%]/i;
const TAG = /^(?:\{%-?|\{\{[<%])\s*(\/?[\w.-]*\w)(.*?)(?:-?%\}|\/?[>%]\}\})$/s;
const QUOTED = /"([^"]*)"|'([^']*)'/g;
// These steer the generator, and stand for no words.
const LOGIC =
  /^(?:end\w+|\/.*|if|els?if|else|unless|case|when|for|assign|set|capture|raw|comment|include\w*|render)$/;
// As in `{% alert "no-icon" %}`, where a title would have a capital or a space.
const SETTING = /^[a-z\d_-]*$/;
const WORDS = / |^[^\p{Ll}\P{L}][^./]*\.?$/u;
const BEFORE_ADDRESS = /(?:\]\(\s*|\]: *|(?:href|src)=["']?)$/;
const RAW_PAIR = /\{%-? *raw *-?%\}((?:(?!\{%-? *raw).){0,5000}?)\{%-? *endraw *-?%\}/gs;

export function visibleText(source: string): string {
  const marks = marksOf(source);
  const ends = pairUp(source, marks);
  const names = new Set(marks.map(nameOf));
  let kept = "";
  let position = 0;

  for (const mark of marks) {
    if (mark.start < position) continue;
    const end = ends.get(mark);
    if (!end && !mark.text.startsWith("{")) continue;
    kept += source.slice(position, mark.start);
    if (!end) kept += wordsOfTag(source, mark, names);
    else if (nameOf(mark) === "raw") kept += source.slice(mark.end, end.start);
    position = (end ?? mark).end;
  }
  // A generator takes these out of code too.
  return (kept + source.slice(position)).replace(RAW_PAIR, "$1");
}

/** They are found by a rule of the parser, which passes over code and escaped characters. */
function marksOf(text: string): Mark[] {
  if (!MAY_HAVE_MARK.test(text)) return [];
  const marks: Mark[] = [];
  for (const block of blocksOf(text)) {
    const source = text.slice(block.start, block.end);
    if (block.type === "heading" || block.type === "table" || !MAY_HAVE_MARK.test(source)) continue;
    parser.inline.parse(source, parser, { marks, block }, []);
  }
  return marks;
}

const parser = new MarkdownIt("zero").enable(["backticks", "escape"]);
parser.inline.ruler.push("mark", (state) => {
  MARK.lastIndex = state.pos;
  const [text] = MARK.exec(state.src) ?? [];
  if (!text) return false;
  const { marks, block } = state.env as { marks: Mark[]; block: Block };
  const start = block.start + state.pos;
  marks.push({ text, start, end: start + text.length, block });
  state.pos += text.length;
  return true;
});

/** The same for every way of writing a mark. That of an end is `end` and the name of its start. */
function nameOf({ text }: Mark): string {
  if (text === "<!--" || text === "-->") return text === "-->" ? "end<!" : "<!";
  const element = /^<(\/?)(\w+)/.exec(text.toLowerCase());
  if (element) return `${element[1] && "end"}<${element[2]}`;
  return TAG.exec(text)?.[1]?.replace("/", "end") ?? "";
}

/** From the start of each comment, script, style or raw block to its end. */
function pairUp(source: string, marks: Mark[]): Map<Mark, Mark> {
  const ends = new Map<Mark, Mark>();
  const open = new Map<string, Mark>();
  for (const mark of marks) {
    const name = nameOf(mark);
    const start = open.get(name.slice(3));
    if (name.startsWith("end") && start) {
      open.delete(name.slice(3));
      if (!name.includes("<") || isMarkup(source, start, mark)) ends.set(start, mark);
    } else if (/^(?:<|comment$|raw$)/.test(name)) {
      open.set(name, mark);
    }
  }
  return ends;
}

/** Whether two marks of HTML enclose something, and are not just mentioned by the prose. */
function isMarkup(source: string, start: Mark, end: Mark): boolean {
  if (start.block.type === "indented") return false;
  const isTogether = start.block === end.block;
  if (start.text !== "<!--") {
    // A script stands apart from any sentence, and its code does not begin as the rest of one does.
    const leadsWords = /^(?:[,.-]| \p{L}+ \p{L})/u.test(source.slice(start.end, start.end + 40));
    if (leadsWords || !(beginsLine(source, start) || before(source, start).endsWith(">")))
      return false;
  }
  return (
    isTogether || (beginsLine(source, start) && (endsLine(source, start) || endsLine(source, end)))
  );
}

/** `{% slack_channel "billing" %}` becomes `slack_channel billing`. */
function wordsOfTag(source: string, mark: Mark, names: Set<string>): string {
  const [, name, rest = ""] = TAG.exec(mark.text) ?? [];
  const quoted = Array.from(rest.matchAll(QUOTED), ([, double, single]) => double ?? single);
  if (BEFORE_ADDRESS.test(before(source, mark).replace(/\{\{[^{}]*\}\}$/, "")))
    return quoted[0] ?? rest.trim();
  // A variable's value is not known, and as it stands it reads as a blank to fill.
  if (!name) return mark.text;

  // Of a template's logic, only words are for the reader, and not the names of files or settings.
  if (LOGIC.test(name)) return quoted.filter((text = "") => WORDS.test(text)).join(" ");
  const isWrapper = names.has(`end${name}`) && quoted.every((text = "") => SETTING.test(text));
  const isOnOwnLine = !rest.trim() && beginsLine(source, mark) && endsLine(source, mark);
  return isWrapper || isOnOwnLine ? "" : (name + rest.replace(QUOTED, "$1$2")).trimEnd();
}

function before(source: string, { start }: Mark): string {
  return source.slice(Math.max(0, start - 40), start);
}

function beginsLine(source: string, mark: Mark): boolean {
  return /(?:^|\n)[ \t]*$/.test(before(source, mark));
}

function endsLine(source: string, { end }: Mark): boolean {
  return /^[ \t]*(?:\n|$)/.test(source.slice(end, end + 40));
}
