// Rewrites an OpenDocument text as it is shown with its tracked changes accepted.
import { type ChildNode, type Document, type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import {
  all,
  attribute,
  child,
  lineage,
  markPosition,
  markStruck,
  nameOf,
  type OfficeFile,
  type Preprocess,
  parseXml,
  rewriteAll,
} from "./parts.ts";

const NOT_TEXT = /^(?:annotation|tracked-changes|table-of-content|ruby-text)$/;
const PARAGRAPH = /^text:[ph]$/;

export function openDocument({ parts }: OfficeFile): Preprocess {
  const shared = all(parseXml(parts.get("styles.xml")), "style");

  return (part) => {
    // The styles of single phrases are in the text's own part.
    const styles = new Map(
      [...shared, ...all(part, "style")].map((style) => [attribute(style, "name") ?? "", style]),
    );
    const setting = (element: Element, name: string): string | undefined =>
      lineage(styles, attribute(element, "style-name"), (s) => attribute(s, "parent-style-name"))
        .map((style) => attribute(child(style, "text-properties"), name))
        .find(Boolean);
    const isStruck = (element: Element): boolean => {
      const line = setting(element, "text-line-through-style");
      if (line || PARAGRAPH.test(element.name)) return (line ?? "none") !== "none";
      return !!element.parent && isTag(element.parent) && isStruck(element.parent);
    };

    dropDeletions(part);
    rewriteAll(part, (element) => {
      if (NOT_TEXT.test(nameOf(element)) || isHidden(element)) return [];
      if (!/^(?:p|h|span|a)$/.test(nameOf(element))) return undefined;
      if (setting(element, "display") === "none") return [];
      if (isStruck(element)) markStruck(element);
      if (nameOf(element) === "span") {
        const position = setting(element, "text-position") ?? "";
        markPosition(
          element,
          /^(?:sub|-)/.test(position) ? -1 : Number(/^(?:super|[1-9])/.test(position)),
        );
      }
      return undefined;
    });
  };
}

/** A section, row, header or field that says so, or a paragraph or list item with such a field. */
function isHidden(element: Element): boolean {
  const name = nameOf(element);
  const saysSo = (field: Element | undefined): boolean => attribute(field, "is-hidden") === "true";
  if (PARAGRAPH.test(element.name)) return all(element, "hidden-paragraph").some(saysSo);
  if (name === "table-row") return attribute(element, "visibility") === "collapse";
  const canBeOff = /^(?:section|(?:header|footer)(?:-left|-first)?)$/.test(name);
  return (
    saysSo(element) || (canBeOff && /^(?:none|false)$/.test(attribute(element, "display") ?? ""))
  );
}

/** A deletion's text is moved to the list of changes, or else left in place between two marks. */
function dropDeletions(part: Document): void {
  const ended = new Set(all(part, "change-end").map((end) => attribute(end, "change-id")));
  const deletions = all(part, "changed-region").filter((region) => child(region, "deletion"));
  const ids = new Set(deletions.map((region) => attribute(region, "id"))).intersection(ended);
  const open = new Set<string | undefined>();

  function visit(parent: ParentNode): void {
    const kept: ChildNode[] = [];
    // The paragraph whose end was deleted, which the next one joins.
    let unfinished: Element | undefined;
    for (const node of parent.children) {
      if (!isTag(node)) {
        if (open.size === 0) kept.push(node);
        continue;
      }
      const id = attribute(node, "change-id");
      if (nameOf(node) === "change-start" && ids.has(id)) open.add(id);
      if (nameOf(node) === "change-end") open.delete(id);
      visit(node);
      // An empty cell stays, to keep the others in their columns.
      if (open.size > 0 && !DomUtils.textContent(node).trim() && !/cell$/.test(node.name)) continue;
      const target = PARAGRAPH.test(node.name) ? unfinished : undefined;
      if (target) target.children = [...target.children, ...node.children];
      else kept.push(node);
      unfinished = open.size > 0 && PARAGRAPH.test(node.name) ? (target ?? node) : undefined;
    }
    parent.children = kept;
  }
  if (ids.size > 0) visit(part);
}
