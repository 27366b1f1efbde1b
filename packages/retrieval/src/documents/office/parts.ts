// An office file is a ZIP archive of XML parts.
import { posix } from "node:path";
import { codeOf } from "@larkspur/platform/errors";
import {
  type ChildNode,
  type Document,
  Element,
  isTag,
  isText,
  type ParentNode,
  Text,
} from "domhandler";
import { unzipSync, zipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { LimitError, positionMarks } from "../converted.ts";

export type Parts = Map<string, Buffer>;

export interface OfficeFile {
  parts: Parts;
  /** What it holds that is not read, each with what to do about it. */
  omissions: Set<string>;
}

/** Changes the tree of the part with that name. */
export type Preprocess = (part: Document, name: string) => void;

/** Changes an element, or returns what takes its place. Only in the first case are its children visited. */
export type Rewrite = (element: Element) => Element[] | undefined;

/**
 * An invisible character that encloses each text which is struck out. The converter knows of strikes
 * too, but takes a style's off a heading, and never sees the paragraphs that it misses.
 */
export const STRUCK = "\u2062";

const MAX_UNPACKED_MB = 100;
const MAX_TAGS = 3_000_000;

/** Without the pictures. A part is never unpacked past the size that the archive states for it. */
export function unpack(bytes: Buffer): Parts {
  let room = MAX_UNPACKED_MB * 1024 * 1024;
  const files = unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!/\.(?:xml|rels)$|^mimetype$/i.test(name)) return false;
      room -= Math.max(size, originalSize);
      if (room >= 0) return true;
      throw new LimitError(`its text unpacks to over ${MAX_UNPACKED_MB} MB of XML; split it`);
    },
  });
  let tags = 0;
  for (const xml of Object.values(files)) {
    for (let at = xml.indexOf(0x3c); at >= 0; at = xml.indexOf(0x3c, at + 1)) tags++;
  }
  if (tags <= MAX_TAGS)
    return new Map(Object.entries(files).map(([name, xml]) => [name, Buffer.from(xml)]));
  throw new LimitError(`it is over the limit of ${MAX_TAGS / 1e6} million XML tags; split it`);
}

export function pack(parts: Parts): Uint8Array {
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

/** The error for a file that could not be unpacked, or that a library would not read. */
export function refusal(cause: unknown, format: string): Error {
  if (cause instanceof LimitError) return cause;
  const problem = {
    encrypted: "it has a password; save a copy without one",
    resourceLimit:
      "it is over the limit of 2 million XML nodes, 256 levels or 4 million cells; split it",
  }[codeOf(cause) ?? ""];
  return new Error(problem ?? `it is damaged or of another kind; save it again as .${format}`, {
    cause,
  });
}

/** The parts that one refers to, if their types end in a way that fits. */
export function relatedTo(
  parts: Parts,
  name: string,
  type: RegExp,
): { id?: string; path: string }[] {
  const { dir, base } = posix.parse(name);
  const list = parseXml(parts.get(posix.join(dir, "_rels", `${base}.rels`)));
  return all(list, "Relationship").flatMap(({ attribs: { Id, Type = "", Target = "" } }) =>
    type.test(posix.basename(Type))
      ? { id: Id, path: posix.resolve("/", dir, Target).slice(1) }
      : [],
  );
}

export function parseXml(bytes: Buffer | string | undefined): Document {
  return parseDocument(bytes?.toString() ?? "", { xmlMode: true });
}

/** Without its declaration, which UTF-8 does not need. */
export function writeXml(part: Document): Buffer {
  return Buffer.from(DomUtils.getOuterHTML(part.children.filter(isTag), { xmlMode: true }));
}

/** Without its prefix, which each program chooses for itself. */
export function nameOf({ name }: { name: string }): string {
  return name.slice(name.indexOf(":") + 1);
}

export function all(parent: ParentNode | undefined, name: string): Element[] {
  return DomUtils.findAll((element) => nameOf(element) === name, parent?.children ?? []);
}

/** Goes down by the names of children. */
export function child(
  parent: ParentNode | undefined,
  ...[name, ...rest]: string[]
): Element | undefined {
  const found = parent?.children.find(
    (node): node is Element => isTag(node) && nameOf(node) === name,
  );
  return rest.length > 0 ? child(found, ...rest) : found;
}

export function attribute(element: Element | undefined, wanted = "val"): string | undefined {
  return element?.attributes.find((found) => nameOf(found) === wanted)?.value;
}

/** A new element with the same prefix as another. */
export function newElement(other: Element, name: string, content: ChildNode | string): Element {
  const prefix = other.name.slice(0, other.name.indexOf(":") + 1);
  return new Element(prefix + name, {}, [
    typeof content === "string" ? new Text(content) : content,
  ]);
}

/** Whether an element is there and not switched off, or with a name, whether that attribute is on. */
export function isOn(element: Element | undefined, name?: string): boolean {
  const value = attribute(element, name) ?? (element && !name ? "on" : "off");
  return !/^(?:0|false|off)$/.test(value);
}

/** A style, and then those that it is based on. */
export function lineage(
  styles: Map<string, Element>,
  name: string | undefined,
  parentOf: (style: Element) => string | undefined,
): Element[] {
  const found: Element[] = [];
  let style = styles.get(name ?? "");
  for (; style && !found.includes(style); style = styles.get(parentOf(style) ?? "")) {
    found.push(style);
  }
  return found;
}

export function rewriteAll(parent: ParentNode, rewrite: Rewrite): void {
  parent.children = parent.children.flatMap((node): ChildNode | ChildNode[] => {
    if (!isTag(node)) return node;
    const replacement = rewrite(node);
    if (!replacement) rewriteAll(node, rewrite);
    return replacement ?? node;
  });
}

/** Marks an element's text as raised, if the position is above zero, or as lowered, if below. */
export function markPosition(element: Element | undefined, position: number): void {
  if (!element || !position) return;
  const [before, after] = positionMarks(
    DomUtils.textContent(element).replace(STRUCK, ""),
    position,
  );
  element.children = [new Text(before), ...element.children, new Text(after)];
}

/** Marks the text that an element holds itself as struck out. */
export function markStruck(element: Element | undefined): void {
  for (const text of element?.children.filter(isText) ?? [])
    text.data &&= STRUCK + text.data + STRUCK;
}
