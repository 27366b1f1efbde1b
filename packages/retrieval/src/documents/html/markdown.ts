// Writes an HTML tree as Markdown. The handlers here are where that differs from the libraries'
// defaults: this Markdown is for search and for reading, so it has no pictures or emphasis.
import type { Element, Parents } from "hast";
import { defaultHandlers, type Handle, type State, toMdast } from "hast-util-to-mdast";
import type { Heading, Nodes, PhrasingContent, RootContent } from "mdast";
import { type Options, toMarkdown as serialize } from "mdast-util-to-markdown";
import { toString as plainText } from "mdast-util-to-string";
import {
  checkTextLength,
  enclose,
  heading,
  paragraph,
  positionMarks,
  repeated,
  table,
  term,
} from "../converted.ts";
import { attribute, findAll, named, textOf } from "./tree.ts";

// Word and Google Docs save a document's title as a paragraph.
const TITLE_CLASS = /(?:^| )(?:MsoTitle|title)(?: |$)/;
const MAX_LINK_CHARACTERS = 300;
const MAX_COLUMNS_SPANNED = 50;

export function toMarkdown(root: Parents): string {
  const [first] = findAll(root, (e) => /^(?:p|h\d|li|td)$/.test(e.tagName) && !!textOf(e).trim());
  if (first?.tagName === "p" && TITLE_CLASS.test(attribute(first, "className"))) {
    first.tagName = "h1";
  }
  const tree = toMdast(
    { type: "root", children: root.children },
    { handlers, nodeHandlers: { root: readRoot } },
  );
  return serialize(tree, SERIALIZER_OPTIONS).trim();
}

const text = (value: string): PhrasingContent => ({ type: "text", value });
const contents: Handle = (state, element) => state.all(element);
const blocks: Handle = (state, element) => state.toFlow(state.all(element));
const nothing: Handle = () => undefined;
const formula =
  (sign: string): Handle =>
  (state, element) => {
    const parts = findAll(element, () => true).map((part) => plainText(state.one(part, element)));
    return text(parts.map(term).join(sign));
  };
const shifted =
  (position: number): Handle =>
  (state, element) => {
    const [before, after] = positionMarks(textOf(element), position);
    return [text(before), ...state.all(element), text(after)];
  };
const each = (names: string, handle: Handle): Record<string, Handle> =>
  Object.fromEntries(names.split(" ").map((name) => [name, handle]));

/** Such an element lays out other content, as the tables of old pages and emails do. */
const holdsStructure = (element: Element): boolean =>
  findAll(element, named(/^(?:table|h[1-6]|pre)$/)).length > 0;

const handlers: Record<string, Handle> = {
  ...each("b strong i em u mark tt var kbd samp math content", contents),
  ...each("blockquote caption tr td th dl dt dd menu", blocks),
  ...each("img image input hr wbr base", nothing),
  // A heading that was never closed holds the rest of the page.
  ...each("h1 h2 h3 h4 h5 h6", (state, element) =>
    holdsStructure(element)
      ? blocks(state, element, undefined)
      : defaultHandlers.h1(state, element),
  ),
  table: readTable,
  pre: (state, element) => ({ ...defaultHandlers.pre(state, asCode(element)), lang: undefined }),
  code: (state, element) => defaultHandlers.code(state, asCode(element)),
  a(state, element) {
    const url = linkTarget(attribute(element, "href"));
    const words = textOf(element).trim();
    const children = state.all(element) as PhrasingContent[];
    return url && words && url !== words ? { type: "link", url, children } : children;
  },
  sup: shifted(1),
  sub: shifted(-1),
  mfrac: formula("/"),
  msup: formula("^"),
  msub: formula("_"),
  // Word saves a list as paragraphs, each led by its number or by one letter of a symbol font.
  span(state, element) {
    if (!/mso-list:\s*Ignore/i.test(attribute(element, "style"))) return state.all(element);
    const marker = textOf(element).trim();
    return text(/^\D$/.test(marker) ? "- " : `${marker} `);
  },
};

/** The library keeps only the text of code, so what is struck out there is marked in the text. */
function asCode(element: Element): Element {
  for (const struck of findAll(element, named(/^s$/))) {
    struck.tagName = "span";
    struck.children = [{ type: "text", value: enclose(textOf(struck), "~~") }];
  }
  return element;
}

/** The library joins neighbouring texts in a time that grows with their square, so it is done first. */
function readRoot(state: State, root: Parents): Nodes {
  const all = state.all.bind(state);
  state.all = (parent) => {
    const joined: RootContent[] = [];
    for (const node of all(parent)) {
      const last = joined.at(-1);
      if (node.type === "text" && last?.type === "text") last.value += node.value;
      else if (node.type === "delete" && last?.type === "delete")
        last.children.push(...node.children);
      else joined.push(node);
    }
    return joined;
  };
  return { type: "root", children: state.toFlow(state.all(root)) };
}

function readTable(state: State, element: Element): RootContent[] {
  const rows = holdsStructure(element)
    ? []
    : gridOf(element, (cell) => oneLine(state.toFlow(state.all(withAltText(cell)))));
  // With one column it is a box around some paragraphs.
  if (rows.every((cells) => cells.length < 2)) return state.toFlow(state.all(element));
  const caption = findAll(element, named(/^caption$/)).flatMap((part) => state.all(part));
  // This kind of node is written out as it is.
  return [...state.toFlow(caption), { type: "html", value: table(rows) }];
}

/** In a table, a picture is often the value, such as a tick. The cell itself is left as it is. */
function withAltText(element: Element): Element {
  const children = element.children.map((node) => {
    if (node.type !== "element") return node;
    const alt = node.tagName === "img" && attribute(node, "alt").trim();
    return alt ? { type: "text" as const, value: ` ${alt} ` } : withAltText(node);
  });
  return { ...element, children };
}

/** A table's rows. A merged cell is repeated in each place, so that a row makes sense alone. */
function gridOf(table: Element, read: (cell: Element) => string): string[][] {
  const rows: string[][] = [];
  const above: { text: string; until: number }[] = [];
  let characters = 0;

  for (const [y, row] of findAll(table, named(/^tr$/)).entries()) {
    const cells: string[] = [];
    let hasOwnText = false;
    const fillFromAbove = (): void => {
      for (let c = above[cells.length]; c && c.until > y; c = above[cells.length]) {
        cells.push(c.text);
      }
    };
    for (const cell of findAll(row, named(/^t[dh]$/))) {
      fillFromAbove();
      const text = read(cell);
      hasOwnText ||= text !== "";
      const until = y + span(cell, "rowSpan");
      for (let x = 0; x < Math.min(span(cell, "colSpan"), MAX_COLUMNS_SPANNED); x++) {
        above[cells.length] = { text: repeated(text), until };
        cells.push(x ? repeated(text) : text);
      }
    }
    fillFromAbove();
    if (hasOwnText) rows.push(cells);
    characters += cells.join(" | ").length;
    checkTextLength(characters);
  }
  return rows;
}

function span(cell: Element, name: string): number {
  return Math.max(Number.parseInt(attribute(cell, name), 10) || 1, 1);
}

function oneLine(nodes: RootContent[]): string {
  const isProse = nodes.every(({ type }) => type === "paragraph");
  const words = isProse
    ? nodes.map(phrase).join(" ")
    : serialize({ type: "root", children: nodes }, SERIALIZER_OPTIONS);
  return tidy(words.replace(/\s+/g, " "));
}

/** Only an address that a reader of the passage could follow. */
function linkTarget(href: string): string | undefined {
  const url = URL.parse(href);
  // Google Docs sends every link through a redirect of its own.
  const isRedirect = url?.hostname === "www.google.com" && url.pathname === "/url";
  const address = (isRedirect ? url.searchParams.get("q") : url?.href) ?? "";
  const isUseful = /^(?:https?|mailto):\S+$/.test(address) && address.length <= MAX_LINK_CHARACTERS;
  return isUseful ? address : undefined;
}

// The default would put a backslash before every `_`, `*` and `[`, in text that nothing renders.
function phrase(node: Nodes): string {
  if (node.type === "break") return "\n";
  const words = "children" in node ? node.children.map(phrase).join("") : plainText(node);
  if (node.type === "inlineCode") return enclose(words, "`");
  if (node.type === "link") return enclose(words, "[", `](${node.url})`);
  return node.type === "delete" ? enclose(words, "~~") : words;
}

function tidy(words: string): string {
  return words
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n ?/g, "\n")
    .trim();
}

/** A heading has no links or code, but it must show what is struck out. */
function headingWords(node: Nodes): string {
  if (node.type === "break") return " ";
  const words = "children" in node ? node.children.map(headingWords).join("") : plainText(node);
  return node.type === "delete" ? enclose(words, "~~") : words;
}

function writeHeading(node: Heading): string {
  const words = tidy(headingWords(node).replace(/\s+/g, " "));
  return words && heading(node.depth, words);
}

const SERIALIZER_OPTIONS: Options = {
  bullet: "-",
  join: [(left, _, parent) => (left.type === "listItem" || parent.type === "listItem" ? 0 : 1)],
  handlers: {
    paragraph: (node) => paragraph(tidy(phrase(node))),
    heading: writeHeading,
  },
};
