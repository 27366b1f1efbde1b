// Picks out what a person reads on a web page: not its scripts, hidden parts or the site around it.
import type { Element, Parents, Root } from "hast";
import { attribute, findAll, named, textOf } from "./tree.ts";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const NOT_CONTENT = words(`title script style noscript template xml svg canvas iframe object audio
  video select textarea nav search dialog del rt rp annotation`);
const SITE_ROLES = words("navigation banner contentinfo search dialog alertdialog menu menubar");
// The ids and classes that Confluence, MediaWiki, Sphinx, Word and CSS frameworks give such parts.
const SITE_NAMES = words(`breadcrumb breadcrumbs breadcrumb-section page-metadata toc-macro navbar
  mw-editsection headerlink sphinxsidebar sr-only visually-hidden skip-link msocomanchor`);
const HIDING_STYLE =
  /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|mso-element\s*:\s*comment-list)/i;
const SECTIONS = words("main article section aside blockquote figure");

export function titleOf(page: Root): string {
  // A drawing has titles of its own.
  const title = findAll(page, named(/^(?:title|svg)$/)).find(named(/title/));
  return title ? textOf(title) : "";
}

/** Removes the rest from the page. */
export function contentOf(page: Root): Parents {
  const controls = findAll(page, ({ properties }) => "ariaControls" in properties);
  const panels = new Set(controls.flatMap(({ properties }) => properties.ariaControls));

  function prune(parent: Parents, inSection: boolean): void {
    parent.children = parent.children.filter((node) => {
      if (node.type !== "element") return node.type === "text";
      // A closed accordion or tab is one click from being read.
      const opens = panels.has(attribute(node, "id")) || attribute(node, "role") === "tabpanel";
      if (isBoilerplate(node) || (isHidden(node) && !opens)) return false;
      prune(node, inSection || SECTIONS.has(node.tagName) || isMain(node));
      return inSection || !isSiteHeaderOrFooter(node);
    });
  }
  prune(page, false);

  const [main, another] = findAll(page, isMain);
  return main && !another && textOf(main).trim() ? main : page;
}

function isMain(element: Element): boolean {
  return element.tagName === "main" || attribute(element, "role") === "main";
}

function isBoilerplate(element: Element): boolean {
  const { tagName, properties } = element;
  if (NOT_CONTENT.has(tagName) || SITE_ROLES.has(attribute(element, "role"))) return true;
  // The button that opens an accordion holds its question.
  if (tagName === "button") return !("ariaControls" in properties || "ariaExpanded" in properties);
  return [properties.id, properties.className].flat().some((name) => SITE_NAMES.has(String(name)));
}

function isHidden(element: Element): boolean {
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
