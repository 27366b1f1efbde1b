// Rewrites what the converter would drop or misread as something that it reads rightly.
import { hex as dingbat } from "dingbat-to-unicode";
import { type Document, Element, isTag, type ParentNode, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import { format, isDateFormat, isValidFormat } from "numfmt";
import { superscriptMark, term } from "../converted.ts";
import type { OfficeFormat } from "../formats.ts";
import { all, attribute, child, nameOf, newElement } from "./parts.ts";

/** Changes an element, or returns what takes its place. */
type Rewrite = (element: Element) => Element[] | undefined;

const WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

// The number formats that a workbook need not spell out, where they differ from the bare number.
const BUILT_IN_FORMATS: Record<string, string> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
};

/** `styles` is the part that holds the file's styles. */
export function preprocessorFor(
  format: OfficeFormat,
  styles: Document,
): (part: ParentNode) => void {
  const rewrite = { docx: word, pptx: slides, xlsx: workbook, odt: openDocument }[format](styles);
  return function preprocess(parent: ParentNode): void {
    parent.children = parent.children.flatMap((node) => {
      if (!isTag(node)) return node;
      const replacement = rewrite(node);
      if (!replacement) preprocess(node);
      return replacement ?? node;
    }) as ParentNode["children"];
  };
}

function markSuperscript(element: Element | undefined): void {
  element?.children.unshift(new Text(superscriptMark(DomUtils.textContent(element))));
}

/** On one line, as people type one: `(a+b)/2`, `x^2`. */
function equationText(element: Element): string {
  const name = nameOf(element);
  if (name === "t") return DomUtils.textContent(element);
  const parts = element.children.filter(isTag).map(equationText).filter(Boolean);
  const text = parts.join("");
  const sign = (setting: string, usual: string): string =>
    attribute(child(element, `${name}Pr`, setting)) ?? usual;

  if (name === "d")
    return sign("begChr", "(") + parts.join(sign("sepChr", "|")) + sign("endChr", ")");
  if (name === "nary") return sign("chr", "∫") + text;
  if (name === "rad") return `√${parts.slice(0, -1).join("")}(${parts.at(-1) ?? ""})`;
  if (name === "f") return ` ${parts.map(term).join("/")} `;
  if (name === "sub") return text && `_${term(text)} `;
  if (name === "sup" || name === "deg") return text && `^${term(text)} `;
  return name === "del"
    ? ""
    : parts.join(/^(?:func|mr?|eqArr|lim...|oMathPara)$/.test(name) ? " " : "");
}

function word(styles: Document): Rewrite {
  const byId = new Map(all(styles, "style").map((style) => [attribute(style, "styleId"), style]));
  const styleOf = (properties: Element | undefined, kind: string): Element | undefined =>
    properties && byId.get(attribute(child(properties, kind)) ?? "");

  const setting = (run: ParentNode | undefined, name: string): Element | undefined =>
    child(run, "rPr", name) ?? child(styleOf(child(run, "rPr"), "rStyle"), "rPr", name);
  const isSuperscript = (run: Element | undefined): boolean =>
    attribute(setting(run, "vertAlign")) === "superscript" ||
    Number(attribute(setting(run, "position"))) > 3;

  return (element) => {
    switch (nameOf(element)) {
      case "oMathPara":
      case "oMath": {
        const words = new Element("t", { "xml:space": "preserve" }, [
          new Text(equationText(element)),
        ]);
        return [new Element("r", { xmlns: WORD }, [words])];
      }
      case "del":
      case "moveFrom":
        return [];
      case "noBreakHyphen":
        return [newElement(element, "t", "-")];
      case "sym": {
        const code = attribute(element, "char")?.replace(/^F0(?=..$)/i, "") ?? "";
        return [
          newElement(
            element,
            "t",
            dingbat(attribute(element, "font") ?? "", code)?.string ?? "\ufffd",
          ),
        ];
      }
      case "ruby":
        return all(child(element, "rubyBase"), "t");
      case "p": {
        // A table of contents repeats every heading, and so would match most questions.
        const style = child(styleOf(child(element, "pPr"), "pStyle"), "name");
        return /^toc \d/i.test(attribute(style) ?? "") ? [] : undefined;
      }
      case "r": {
        const hidden = setting(element, "vanish");
        if (hidden && !/^(?:0|false|off)$/.test(attribute(hidden) ?? "")) return [];
        // Word may keep one number in several runs.
        if (
          isSuperscript(element) &&
          !isSuperscript(DomUtils.prevElementSibling(element) ?? undefined)
        )
          markSuperscript(child(element, "t"));
      }
    }
    return undefined;
  };
}

function slides(): Rewrite {
  return (element) => {
    if (nameOf(element) === "oMath") return [newElement(element, "t", equationText(element))];
    if (Number.parseInt(attribute(child(element, "rPr"), "baseline") ?? "", 10) > 0) {
      markSuperscript(child(element, "t"));
    }
    return undefined;
  };
}

/** A number becomes the text that its cell shows, such as `15%` for 0.15. Dates are left to the converter. */
function workbook(styles: Document): Rewrite {
  const own = new Map(all(styles, "numFmt").map(({ attribs: a }) => [a.numFmtId, a.formatCode]));
  const patterns = all(all(styles, "cellXfs")[0], "xf").map(({ attribs: { numFmtId = "" } }) => {
    const pattern = own.get(numFmtId) ?? BUILT_IN_FORMATS[numFmtId];
    return pattern && isValidFormat(pattern) && !isDateFormat(pattern) ? pattern : undefined;
  });

  return (element) => {
    if (nameOf(element) === "rPh") return [];
    if (attribute(child(element, "rPr", "vertAlign")) === "superscript") {
      markSuperscript(child(element, "t"));
    }
    const { s: style, t: type = "n" } = element.attribs;
    const isNumeric = nameOf(element) === "c" && type === "n";
    const value = isNumeric && child(element, "v");
    const pattern = patterns[Number(style)];
    const number = value ? Number.parseFloat(DomUtils.textContent(value)) : Number.NaN;
    // A workbook that a program wrote has formulas, but not yet their results.
    const formula = isNumeric && Number.isNaN(number) && child(element, "f");
    const shown = formula
      ? `=${DomUtils.textContent(formula)}`
      : pattern && !Number.isNaN(number) && format(pattern, number);
    if (typeof shown !== "string") return undefined;
    element.attribs.t = "inlineStr";
    element.children = [newElement(element, "is", newElement(element, "t", shown.trim()))];
    return undefined;
  };
}

function openDocument(styles: Document): Rewrite {
  const superscriptStyles = new Set<string | undefined>();
  // The styles of single phrases are in the text's own part, ahead of the text.
  const learn = (style: Element): void => {
    const position = attribute(child(style, "text-properties"), "text-position");
    if (/^(?:super|[1-9])/.test(position ?? "")) superscriptStyles.add(attribute(style, "name"));
  };
  all(styles, "style").forEach(learn);

  return (element) => {
    const name = nameOf(element);
    if (/^(?:annotation|tracked-changes|table-of-content|ruby-text)$/.test(name)) return [];
    if (name === "style") learn(element);
    if (name === "span" && superscriptStyles.has(attribute(element, "style-name") ?? ""))
      markSuperscript(element);
    return undefined;
  };
}
