// Rewrites a Word document as Word shows it with its tracked changes accepted.
import { hex as dingbat } from "dingbat-to-unicode";
import { type ChildNode, type Document, Element, isTag, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import { equationText } from "./equations.ts";
import {
  all,
  attribute,
  child,
  isOn,
  lineage,
  markPosition,
  markStruck,
  nameOf,
  newElement,
  type OfficeFile,
  type Preprocess,
  parseXml,
  type Rewrite,
  relatedTo,
  rewriteAll,
} from "./parts.ts";

const NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

const isDeleted = (properties: Element | undefined): boolean =>
  ["del", "moveFrom", "cellDel"].some((name) => child(properties, name));
const hasContent = (paragraph: Element): boolean =>
  DomUtils.existsOne((element) => /^(?:t|drawing|pict|object)$/.test(nameOf(element)), paragraph);

export function word(file: OfficeFile): Preprocess {
  const styles = all(parseXml(file.parts.get("word/styles.xml")), "style");
  const byId = new Map(styles.map((style) => [attribute(style, "styleId") ?? "", style]));
  const stylesOf = (reference: Element | undefined): Element[] =>
    lineage(byId, attribute(reference), (style) => attribute(child(style, "basedOn")));

  let paragraphStyles: Element[] = [];
  /** The nearest setting of a run, or of a paragraph's mark: its own, or that of a style. */
  const setting = (run: Element | undefined, name: string): Element | undefined =>
    [run, ...stylesOf(child(run, "rPr", "rStyle")), ...paragraphStyles]
      .map((holder) => child(holder, "rPr", name))
      .find(Boolean);
  const positionOf = (run: Element | undefined): number => {
    const named = { superscript: 1, subscript: -1 }[attribute(setting(run, "vertAlign")) ?? ""];
    return named ?? Math.trunc(Number(attribute(setting(run, "position")) ?? 0) / 4);
  };

  const citedNotes = new Set<string>();
  // The paragraphs whose marks are deleted, which run on into the next.
  const runOn = new Set<ChildNode>();
  let followsEquation = false;

  function paragraph(element: Element): Element[] {
    const properties = child(element, "pPr");
    const own = stylesOf(child(properties, "pStyle"));
    // A table of contents repeats every heading, and so would match most questions.
    if (/^toc \d/i.test(attribute(child(own[0], "name")) ?? "")) return [];

    // A paragraph in a text box lies within another.
    const outer = paragraphStyles;
    paragraphStyles = own;
    const isMarkDeleted = isDeleted(child(properties, "rPr"));
    const isMarkGone = isMarkDeleted || isOn(setting(properties, "vanish"));
    followsEquation = false;
    rewriteAll(element, rewrite);
    paragraphStyles = outer;

    // An empty paragraph would still take a number in its list.
    if (isMarkGone && !hasContent(element)) return [];
    if (isMarkDeleted) runOn.add(element);
    return [element];
  }

  function run(element: Element): Element[] | undefined {
    if (isOn(setting(element, "vanish"))) return [];
    if (isOn(setting(element, "strike")) || isOn(setting(element, "dstrike"))) {
      for (const node of element.children.filter(isTag)) if (nameOf(node) === "t") markStruck(node);
    }
    if (child(element, "t")) followsEquation = false;
    const position = positionOf(element);
    // Word may keep one raised number in several runs.
    if (position < 0 || (position && positionOf(previousRun(element)) <= 0)) {
      markPosition(child(element, "t"), position);
    }
    return undefined;
  }

  const rewrite: Rewrite = (element) => {
    const name = nameOf(element);
    switch (name) {
      case "p":
        return paragraph(element);
      case "r":
        return run(element);
      case "del":
      case "moveFrom":
        return [];
      case "tc":
        return isDeleted(child(element, "tcPr")) ? [] : undefined;
      case "tr":
        if (isDeleted(child(element, "trPr")) || isOn(child(element, "trPr", "hidden"))) {
          // An empty row is dropped later. Its cells stay, since one may begin a merged cell.
          for (const cell of all(element, "tc")) cell.children = all(cell, "tcPr").slice(0, 1);
        }
        return undefined;
      case "anchor":
      case "inline":
        return isOn(child(element, "docPr"), "hidden") ? [] : undefined;
      case "footnoteReference":
      case "endnoteReference":
        citedNotes.add(`${name} ${attribute(element, "id")}`);
        return undefined;
      case "footnote":
      case "endnote":
        return citedNotes.has(`${name}Reference ${attribute(element, "id")}`) ? undefined : [];
      case "oMathPara":
      case "oMath": {
        const text = new Text((followsEquation ? " " : "") + equationText(element));
        followsEquation = true;
        const words = new Element("t", { "xml:space": "preserve" }, [text]);
        return [new Element("r", { xmlns: NAMESPACE }, [words])];
      }
      case "noBreakHyphen":
        return [newElement(element, "t", "-")];
      case "sym": {
        const code = attribute(element, "char")?.replace(/^F0(?=..$)/i, "") ?? "";
        const symbol = dingbat(attribute(element, "font") ?? "", code)?.string;
        return [newElement(element, "t", symbol ?? "\ufffd")];
      }
      case "ruby":
        return all(child(element, "rubyBase"), "t");
    }
    return undefined;
  };

  return (part, name) => {
    dropUnusedMargins(file, part, name);
    rewriteAll(part, rewrite);
    joinParagraphs(runOn);
  };
}

function previousRun(run: Element): Element | undefined {
  return DomUtils.prevElementSibling(run) ?? undefined;
}

/** The joined paragraph has the format of the mark that is left, which is the last. */
function joinParagraphs(runOn: Set<ChildNode>): void {
  for (const parent of new Set([...runOn].flatMap(({ parent }) => parent ?? []))) {
    const kept: ChildNode[] = [];
    let waiting: Element[] = [];
    for (const node of parent.children.filter(isTag)) {
      if (nameOf(node) === "p" && !runOn.has(node)) {
        const runs = waiting.flatMap((p) => p.children.filter((n) => n !== child(p, "pPr")));
        node.children = [...runs, ...node.children];
        waiting = [];
      }
      if (runOn.has(node)) waiting.push(node);
      else if (hasContent(node)) kept.push(...waiting.splice(0), node);
      else kept.push(node);
    }
    parent.children = [...kept, ...waiting];
  }
  runOn.clear();
}

/** Word keeps the header of a first or an even page after its author has switched that off. */
function dropUnusedMargins({ parts }: OfficeFile, part: Document, name: string): void {
  const references = [...all(part, "headerReference"), ...all(part, "footerReference")];
  if (references.length === 0) return;
  const isUsed = {
    first: all(part, "titlePg").some((setting) => isOn(setting)),
    even: isOn(all(parseXml(parts.get("word/settings.xml")), "evenAndOddHeaders")[0]),
  };
  const used = references.filter((to) => isUsed[attribute(to, "type") as "first"] ?? true);
  const ids = new Set(used.map((reference) => attribute(reference, "id")));
  for (const { id, path } of relatedTo(parts, name, /header|footer/)) {
    if (!ids.has(id)) parts.delete(path);
  }
}
