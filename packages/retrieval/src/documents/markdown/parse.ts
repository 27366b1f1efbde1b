// Finds a page's blocks and their places in the source. Chunks are cut from the source itself, so
// they read as their author wrote them. markdown-it's time is linear, which micromark's is not.
import MarkdownIt, { type Token } from "markdown-it";

export interface Block {
  type: "heading" | "table" | "row" | "prose" | "indented";
  /** From the start of its first line to the end of its last. */
  start: number;
  end: number;
  /** A heading's level. */
  depth: number;
  /** How many lists and quotes it is within. */
  level: number;
  /** Without the marks of the block, but with those of its phrases. */
  content: string;
}

// A fenced block is none of these, and so nothing is ever looked for in one.
const TYPES: Record<string, Block["type"]> = {
  heading_open: "heading",
  table_open: "table",
  tr_open: "row",
  inline: "prose",
  code_block: "indented",
};

// By CommonMark, a line that begins with `<script>` takes all that follows, headings included.
const parser = new MarkdownIt({ html: true }).disable(["html_block", "reference"]);

// A large table has millions of tokens for its cells, which are not needed.
parser.block.State = class extends parser.block.State {
  override push(type: string, tag: string, nesting: Token["nesting"]): Token {
    const isInCell = type === "inline" && this.parentType === "table";
    const token = super.push(type, tag, nesting);
    if (isInCell || !(type in TYPES)) this.tokens.pop();
    return token;
  }
};

export function blocksOf(text: string): Block[] {
  const tokens: Token[] = [];
  parser.block.parse(text, parser, {}, tokens);
  const lineStarts = [0];
  for (const { index } of text.matchAll(/\n/g)) lineStarts.push(index + 1);

  return tokens.flatMap(({ type: name, map, tag, level }, i) => {
    const type = TYPES[name];
    if (!type || !map) return [];
    const start = lineStarts[map[0]] ?? 0;
    const end = (lineStarts[map[1]] ?? text.length + 1) - 1;
    const content = tokens[type === "heading" ? i + 1 : i]?.content ?? "";
    return { type, start, end, depth: Number(tag.slice(1)), level, content };
  });
}

/** The words of a phrase, without its emphasis, links and tags. What is struck out keeps its marks. */
export function plainText(phrase: string): string {
  const wordsOf = ({ type, tag, children, content }: Token): string => {
    if (type === "html_inline") return /^<\/?(?:s|del|strike)[\s>]/i.test(content) ? "~~" : "";
    return tag === "s" ? "~~" : (children?.map(wordsOf).join("") ?? content);
  };
  return parser.parseInline(phrase, {}).map(wordsOf).join("");
}
