// Applies a page's own stylesheets, as far as they hide, strike out, raise or lower its text.
import type { CssNode } from "css-tree";
// @ts-expect-error: this entry has no types, and the main one loads tables that can't be bundled.
import parse from "css-tree/parser";
import type { Element, Root } from "hast";
import { selectAll } from "hast-util-select";
import { attribute, findAll, named, textOf } from "./tree.ts";

interface Rule {
  selector: string;
  property: string;
  value: string;
  /** Among the rules for one element, the highest wins, or else the last. */
  rank: number;
}

// A saved page seldom has its framework's stylesheet. Their classes for a screen's width may show it.
const USUAL_CLASSES = `
  .hidden:not([class*=":"]), .is-hidden, .d-none:not([class*="d-sm-"], [class*="d-md-"], [class*="d-lg-"], [class*="d-xl-"]) { display: none }
  .line-through, .text-decoration-line-through, .strike, .strikeout, .strikethrough { text-decoration: line-through }`;

const PROPERTY = /^(?:display|visibility|text-decoration|vertical-align)(?=(?:-line)?$)/;
const HIDING = /^(?:none|hidden|collapse)$/;
const CHANGES_TEXT = /^(?:display:none|visibility:(?:hidden|collapse))|line-through|align:su[bp]/;
// The pseudo-classes of a reader's actions, and the classes that scripts set to open something.
const ACTION = /:(?:hover|focus[\w-]*|active|target|checked)\b/g;
const OPEN = /\.(?:is-)?(?:open|opened|active|shown?|expanded|visible|selected)(?![\w-])/g;
// A rule that hides every answer or tab only closes them, until a script opens one.
const PANEL =
  /(?:^|[\s>+~])[a-z]*\.(?:answer|panel|collapse|(?:faq|accordion|collapsible|tab)[-_]*(?:answer|body|content|panel?))$/i;
const ANY = ":not(html)";
const SELECTOR = /(?:[^,([]|\([^()]*\)|\[[^[\]]*\])+/g;
const SHALLOW = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };
const INLINE = 1e6;
const IMPORTANT = 2e6;

/** Writes each winning declaration into its element's `style` attribute. */
export function applyStylesheets(page: Root): void {
  const sheets = findAll(page, named(/^style$/)).map(
    (sheet) =>
      `@media ${attribute(sheet, "media") || "all"} {${textOf(sheet).replace(/<!--|-->/g, "")}}`,
  );
  const names = namesIn(page);
  // Matching takes a walk of the page, and a framework has thousands of rules that it does not use.
  const rules = [USUAL_CLASSES, ...sheets]
    .flatMap((css) => rulesOf(parse(css, SHALLOW), true, []))
    .filter(({ selector }) => requiredNames(selector).every((name) => names.has(name)));

  for (const [property, ofProperty] of Map.groupBy(rules, (rule) => rule.property)) {
    if (!ofProperty.some(({ value }) => CHANGES_TEXT.test(`${property}:${value}`))) continue;
    const winners = new Map<Element, Rule>();
    for (const rule of ofProperty.toSorted((a, b) => a.rank - b.rank)) {
      for (const element of matching(rule.selector, page)) winners.set(element, rule);
    }
    for (const [element, { value, rank }] of winners) {
      const style = attribute(element, "style");
      const isOverruled = rank < INLINE && style.toLowerCase().includes(property);
      // A script would have shown the whole page.
      const isWholePage = HIDING.test(value) && /^(?:html|body|main)$/.test(element.tagName);
      if (!isOverruled && !isWholePage) element.properties.style = `${style};${property}:${value}`;
    }
  }
}

/** `selectors` are those of the rule that the node lies within. */
function rulesOf(node: CssNode, isAlways: boolean, selectors: string[]): Rule[] {
  if (node.type === "StyleSheet" || node.type === "Block") {
    return node.children.toArray().flatMap((inner) => rulesOf(inner, isAlways, selectors));
  }
  // The parser leaves a nested rule as it is, unless that begins with `&`.
  if (node.type === "Raw" && selectors.length > 0 && /^[^&{]+\{/.test(node.value)) {
    return rulesOf(parse(node.value, SHALLOW), isAlways, selectors);
  }
  if (node.type === "Declaration") {
    const property = PROPERTY.exec(node.property.toLowerCase())?.[0];
    if (!property || node.value.type !== "Raw") return [];
    const value = node.value.value.trim().toLowerCase();
    return selectors.flatMap((written) => {
      const selector = selectorFor(written, `${property}:${value}`, isAlways);
      const rank = specificity(written) + (node.important ? IMPORTANT : 0);
      return selector ? { selector, property, value, rank } : [];
    });
  }
  if (node.type !== "Rule" && node.type !== "Atrule") return [];
  const prelude = node.prelude?.type === "Raw" ? node.prelude.value.trim() : "";
  if (node.type === "Atrule") {
    if (!node.block || /keyframes/.test(node.name)) return [];
    const hasNoCondition = node.name === "layer" || /^(?!.*\().*\b(?:all|screen)\b/.test(prelude);
    return rulesOf(node.block, isAlways && hasNoCondition, selectors);
  }
  const outer = selectors.length > 1 ? `:is(${selectors})` : (selectors[0] ?? "");
  const own = (prelude.match(SELECTOR) ?? []).map((part) =>
    (outer && part.includes("&") ? part.replaceAll("&", outer) : `${outer} ${part}`).trim(),
  );
  return rulesOf(node.block, isAlways, own);
}

/** A rule that applies only at times may show an element, but does nothing else to it. */
function selectorFor(written: string, declaration: string, isAlways: boolean): string | undefined {
  const atAnyTime = written.replace(ACTION, ANY);
  const opened = atAnyTime.replace(OPEN, ANY);
  const isForDisplay = /^(?:display|visibility)/.test(declaration);
  if (isForDisplay && !CHANGES_TEXT.test(declaration)) {
    // `.faq.open p` says what it opens, but `.active` alone would open everything.
    return /[.#]/.test(opened) && !/[\s>+~]:not\(html\)$/.test(opened) ? opened : atAnyTime;
  }
  const onlyCloses = isForDisplay && (PANEL.test(written) || opened.includes(`:not(${ANY})`));
  return isAlways && atAnyTime === written && !onlyCloses ? written : undefined;
}

function specificity(selector: string): number {
  const count = (parts: RegExp): number => selector.match(parts)?.length ?? 0;
  return count(/#/g) * 1e4 + count(/[.[:]/g) * 100 + count(/(?:^|[\s>+~])[a-z]/gi);
}

/** The page's classes and ids, as a selector writes them. */
function namesIn(page: Root): Set<string> {
  const names = new Set<string>();
  findAll(page, (element) => {
    for (const name of attribute(element, "className").split(" ")) names.add(`.${name}`);
    names.add(`#${attribute(element, "id")}`);
    return false;
  });
  return names;
}

function requiredNames(selector: string): string[] {
  const names = selector.replace(/[([].*/s, "").match(/[.#](?:[\w-]|\\.|\P{ASCII})+/gu) ?? [];
  return names.map((name) => name.replaceAll("\\", ""));
}

/** As a browser does, this passes over a selector that it does not know. */
function matching(selector: string, page: Root): Element[] {
  try {
    return selectAll(selector, page);
  } catch {
    return [];
  }
}
