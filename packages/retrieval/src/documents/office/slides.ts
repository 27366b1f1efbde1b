// Rewrites a presentation as it is shown: each slide under a heading, and nothing that is hidden.
import { Element, isTag, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import { equationText } from "./equations.ts";
import {
  all,
  attribute,
  child,
  isOn,
  markPosition,
  markStruck,
  nameOf,
  type OfficeFile,
  type Preprocess,
  parseXml,
  type Rewrite,
  relatedTo,
  rewriteAll,
} from "./parts.ts";
import { type Box, inReadingOrder } from "./reading-order.ts";

const HIDDEN =
  "its hidden slides or shapes are left out; unhide any that should be searched, or delete them";
const SCHEMAS = "http://schemas.openxmlformats.org";
const SHAPE = /^(?:sp|cxnSp|grpSp|graphicFrame|AlternateContent)$/;

const placeholderOf = (shape: Element): Element | undefined => child(shape, "nvSpPr", "nvPr", "ph");
const isTitle = (shape: Element): boolean =>
  /^(?:title|ctrTitle)$/.test(attribute(placeholderOf(shape), "type") ?? "");
/** A frame holds a table, a chart or a diagram, whose text may be in another part. */
const hasText = (shape: Element): boolean =>
  all(shape, "t").some((text) => DomUtils.textContent(text).trim()) ||
  all(shape, "graphicData").length > 0;

/** For the shapes of a slide, and those that are drawn on a worksheet. */
export function shapes({ omissions }: OfficeFile): Rewrite {
  return (element) => {
    const name = nameOf(element);
    // This element holds an equation.
    if (name === "m") {
      const text = new Element("t", {}, [new Text(equationText(element))]);
      return [new Element("r", { xmlns: `${SCHEMAS}/drawingml/2006/main` }, [text])];
    }
    if (SHAPE.test(name) && isOn(child(element.children.find(isTag), "cNvPr"), "hidden")) {
      if (hasText(element)) omissions.add(HIDDEN);
      return [];
    }
    const format = child(element, "rPr");
    if (/^(?:sng|dbl)Strike$/.test(attribute(format, "strike") ?? ""))
      markStruck(child(element, "t"));
    markPosition(child(element, "t"), Number.parseInt(attribute(format, "baseline") ?? "", 10));
    return undefined;
  };
}

export function slides(file: OfficeFile): Preprocess {
  const { parts, omissions } = file;
  const main = relatedTo(parts, "", /^officeDocument$/)[0]?.path ?? "ppt/presentation.xml";
  const presentation = parseXml(parts.get(main));
  const paths = new Map(relatedTo(parts, main, /^slide$/).map(({ id, path }) => [id, path]));
  const numbers = new Map(
    all(all(presentation, "sldIdLst")[0], "sldId").map(({ attributes }, i) => {
      const id = attributes.find(({ name }) => name.endsWith(":id"))?.value;
      return [paths.get(id), i + 1];
    }),
  );
  const [width, height] = ["cx", "cy"].map((name) =>
    Number(attribute(all(presentation, "sldSz")[0], name)),
  );

  const templates = new Map<string, Element[]>();
  /** The shapes of a slide's layout, and then those of the layout's master. */
  function templatesOf(name: string): Element[] {
    const path = relatedTo(
      parts,
      name,
      name.includes("Layout") ? /^slideMaster$/ : /^slideLayout$/,
    )[0]?.path;
    if (!path) return [];
    if (!templates.has(path)) {
      const own = all(parseXml(parts.get(path)), "sp");
      templates
        .set(path, own)
        .set(path, path.includes("Layout") ? [...own, ...templatesOf(path)] : own);
    }
    return templates.get(path) ?? [];
  }

  return (part, name) => {
    rewriteAll(part, shapes(file));
    const slide = child(part, "sld");
    const tree = child(slide, "cSld", "spTree");
    if (!tree) return;
    const notes = relatedTo(parts, name, /^notesSlide$/)[0]?.path ?? "";
    const number = numbers.get(name);
    const isHidden = attribute(slide, "show") !== undefined && !isOn(slide, "show");
    // Some programs delete a slide only from the presentation's list.
    if (isHidden || !number) {
      if (number) omissions.add(HIDDEN);
      tree.children = [];
      parts.delete(notes);
      return;
    }

    const inherited = templatesOf(name);
    const shown = shapesIn(tree).filter((shape) => {
      const box = boxOf(shape, inherited);
      const isOffSlide =
        box &&
        !isTitle(shape) &&
        (box.right < 0 || box.bottom < 0 || box.left >= Number(width) || box.top >= Number(height));
      if (isOffSlide) omissions.add(HIDDEN);
      return !isOffSlide;
    });
    const titles = shown.filter(isTitle);
    const others = arrange(
      shown.filter((shape) => !isTitle(shape)),
      inherited,
    );
    const hasWords =
      others.length > 0 || /\p{L}/u.test(DomUtils.textContent(parseXml(parts.get(notes))));
    // With no heading of its own, a slide would stand under that of the one before.
    tree.children = [
      ...(titles.length === 0 && hasWords ? titleShape(`Slide ${number}`) : titles),
      ...others,
    ];
  };
}

function shapesIn(group: Element): Element[] {
  return group.children
    .filter(isTag)
    .filter((shape) => SHAPE.test(nameOf(shape)) && hasText(shape));
}

/** The shapes in the order of reading, and those of each group too. */
function arrange(stored: Element[], inherited: Element[]): Element[] {
  for (const group of stored.filter((shape) => nameOf(shape) === "grpSp")) {
    group.children = [...all(group, "grpSpPr").slice(0, 1), ...arrange(shapesIn(group), [])];
  }
  const boxes = stored.flatMap((shape) => boxOf(shape, inherited) ?? []);
  if (boxes.length < stored.length) return stored;
  const paragraphs = stored.flatMap((shape) => all(shape, "p"));
  const rightToLeft = paragraphs.filter((p) => isOn(child(p, "pPr"), "rtl"));
  if (rightToLeft.length > paragraphs.length / 2) {
    for (const box of boxes) [box.left, box.right] = [-box.right, -box.left];
  }
  return inReadingOrder(boxes).map(({ shape }) => shape);
}

/** A placeholder that was never moved has the place of its match in the layout or the master. */
function boxOf(shape: Element, inherited: Element[]): (Box & { shape: Element }) | undefined {
  const placeholder = placeholderOf(shape);
  const matching = (key: string, usual: string): Element[] =>
    inherited.filter((other) => {
      const [ours, theirs] = [placeholder, placeholderOf(other)];
      return (
        ours && theirs && (attribute(ours, key) ?? usual) === (attribute(theirs, key) ?? usual)
      );
    });
  const frame = [shape, ...matching("idx", "0"), ...matching("type", "body")]
    .map((holder) => all(holder, "xfrm")[0])
    .find(Boolean);
  const read = (name: string, key: string): number => Number(attribute(child(frame, name), key));
  const [left, top] = [read("off", "x"), read("off", "y")];
  const [right, bottom] = [left + read("ext", "cx"), top + read("ext", "cy")];
  if (Number.isNaN(right + bottom)) return undefined;
  return { shape, left, top, right, bottom, paragraphs: all(shape, "p").filter(hasText).length };
}

function titleShape(text: string): Element[] {
  return parseXml(`<sp xmlns="${SCHEMAS}/presentationml/2006/main">
    <nvSpPr><nvPr><ph type="title"/></nvPr></nvSpPr>
    <txBody><p xmlns="${SCHEMAS}/drawingml/2006/main"><r><t>${text}</t></r></p></txBody></sp>`).children.filter(
    isTag,
  );
}
