// An office file is a ZIP archive of XML parts.
import { type ChildNode, type Document, Element, isTag, type ParentNode, Text } from "domhandler";
import { unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";

const MAX_UNPACKED_MB = 100;
const MAX_TAGS = 3_000_000;

export class LimitError extends Error {}

/** Without the pictures. A part is never unpacked past the size that the archive states for it. */
export function unpack(bytes: Buffer): Map<string, Buffer> {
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

export function parseXml(bytes: Buffer | undefined): Document {
  return parseDocument(bytes?.toString() ?? "", { xmlMode: true });
}

/** The parser would close what was left open, and say nothing. */
export function isTruncated(bytes: Buffer, part: Document): boolean {
  const root = part.children.find(isTag);
  return !!root?.children.length && !bytes.subarray(-4096).includes(`</${root.name}`);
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
