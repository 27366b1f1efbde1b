// Picks out what a person reads on a web page: not its scripts, hidden parts or the site around it.
import type { Element, Parents, Root } from "hast";
import { applyStylesheets } from "./stylesheets.ts";
import { attribute, findAll, named, textOf } from "./tree.ts";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const NOT_CONTENT = words(`title script style noscript template xml svg canvas iframe object audio
  video select textarea nav search dialog del rt rp annotation`);
const SITE_ROLES = words("navigation banner contentinfo search dialog alertdialog menu menubar");
// The ids and classes that Confluence, MediaWiki, Sphinx, Word and CSS frameworks give such parts.
const SITE_NAMES = words(`breadcrumb breadcrumbs breadcrumb-section page-metadata toc-macro navbar
  mw-editsection headerlink sphinxsidebar sr-only visually-hidden skip-link msocomanchor`);
const HIDING_STYLE =
  /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|mso-hide\s*:\s*all)/i;
const WORD_COMMENTS = /mso-element\s*:\s*comment-list/i;
const STRIKING_STYLE = /(?:^|;)\s*text-decoration(?:-line)?\s*:[^;]*line-through/i;
const SHIFTING_STYLE = /(?:^|;)\s*vertical-align\s*:\s*(su[bp])/i;
const PHRASES = words(
  "a abbr b bdi br cite code em font i img ins kbd mark q s small span strike strong sub sup time u wbr",
);
const SECTIONS = words("main article section aside blockquote figure");

export function titleOf(page: Root): string {
  // A drawing has titles of its own.
  const title = findAll(page, named(/^(?:title|svg)$/)).find(named(/title/));
  return title ? textOf(title) : "";
}

/** Removes the rest from the page. `hasHidden` tells whether words were hidden among the content. */
export function contentOf(page: Root): { content: Parents; hasHidden: boolean } {
  applyStylesheets(page);
  const controls = findAll(page, ({ properties }) => "ariaControls" in properties);
  const panels = new Set(controls.flatMap(({ properties }) => properties.ariaControls));
  const hiding = new Set<Parents>();

  function prune(parent: Parents, inSection: boolean, inCell: boolean): void {
    parent.children = parent.children.filter((node) => {
      if (node.type !== "element") return node.type === "text";
      const isHidden = hides(node);
      if (inCell) iconToPicture(node);
      if (isBoilerplate(node)) return false;
      const isCell = node.tagName === "td" || node.tagName === "th";
      prune(node, inSection || SECTIONS.has(node.tagName) || isMain(node), inCell || isCell);
      if (!inSection && isSiteHeaderOrFooter(node)) return false;
      // A closed accordion or tab is one click from being read.
      const opens = panels.has(attribute(node, "id")) || attribute(node, "role") === "tabpanel";
      if (isHidden && !opens) {
        if (/\p{L}/u.test(textOf(node))) hiding.add(parent);
        return false;
      }
      const shift = SHIFTING_STYLE.exec(attribute(node, "style"))?.[1];
      if (shift && node.tagName === "span") node.tagName = shift.toLowerCase();
      return true;
    });
  }
  prune(page, false, false);
  for (const element of findAll(page, isStruck)) strikeOut(element);

  const [main, another] = findAll(page, isMain);
  const content = main && !another && textOf(main).trim() ? main : page;
  const holders = [content, ...findAll(content, (element) => hiding.has(element))];
  return { content, hasHidden: holders.some((holder) => hiding.has(holder)) };
}

/** However an icon is drawn, it becomes a picture whose `alt` is what a screen reader would say. */
function iconToPicture(element: Element): void {
  const { tagName, properties } = element;
  const text = textOf(element).trim();
  let alt = "";
  if (tagName === "input" && /checkbox|radio/.test(attribute(element, "type"))) {
    alt = properties.checked ? "[x]" : "[ ]";
  } else if (/\b(?:sr-only|visually-hidden)\b/.test(attribute(element, "className"))) {
    alt = text;
  } else if (tagName === "svg" || (!text && /^(?:i|span|img)$/.test(tagName))) {
    const labels = ["alt", "ariaLabel", "title"].map((name) => attribute(element, name));
    alt = [...labels, ...findAll(element, named(/^title$/)).map(textOf)].find(Boolean) ?? "";
  }
  if (alt) Object.assign(element, { tagName: "img", properties: { alt }, children: [] });
}

function isStruck(element: Element): boolean {
  return /^(?:s|strike)$/.test(element.tagName) || STRIKING_STYLE.test(attribute(element, "style"));
}

/** Markdown strikes out only phrases, so each paragraph, item or cell within gets one `s` of its own. */
function strikeOut(element: Element): void {
  const others = findAll(element, ({ tagName }) => !PHRASES.has(tagName));
  const inS = (children: Element["children"]): Element => ({
    type: "element",
    tagName: "s",
    properties: {},
    children,
  });
  const plain = (inner: Element): void => {
    if (/^(?:s|strike)$/.test(inner.tagName)) inner.tagName = "span";
    for (const next of findAll(inner, named(/^(?:s|strike)$/))) plain(next);
  };
  plain(element);
  if (others.length === 0) {
    element.children = [inS(element.children)];
    return;
  }
  element.children = element.children.map((node) => {
    if (node.type === "element") strikeOut(node);
    return node.type === "text" && node.value.trim() ? inS([node]) : node;
  });
}

function isMain(element: Element): boolean {
  return element.tagName === "main" || attribute(element, "role") === "main";
}

function isBoilerplate(element: Element): boolean {
  const { tagName, properties } = element;
  if (NOT_CONTENT.has(tagName) || SITE_ROLES.has(attribute(element, "role"))) return true;
  if (WORD_COMMENTS.test(attribute(element, "style"))) return true;
  // The button that opens an accordion holds its question.
  if (tagName === "button") {
    const isNamed = /accordion|collapsible|faq|question/i.test(attribute(element, "className"));
    return !(isNamed || "ariaControls" in properties || "ariaExpanded" in properties);
  }
  return [properties.id, properties.className].flat().some((name) => SITE_NAMES.has(String(name)));
}

function hides(element: Element): boolean {
  if ("hidden" in element.properties) return element.properties.hidden !== "until-found";
  return HIDING_STYLE.test(attribute(element, "style"));
}

/** A header or footer of the whole site, unless it holds the page's own heading. */
function isSiteHeaderOrFooter(element: Element): boolean {
  const isHeaderOrFooter = [element.tagName, element.properties.id].some(
    (n) => n === "header" || n === "footer",
  );
  return isHeaderOrFooter && findAll(element, named(/^h1$/)).length === 0;
}
