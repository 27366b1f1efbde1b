// JSON as people write it: with comments and trailing commas.
import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { UsageError } from "./errors.ts";
import { readUnicodeFile } from "./files.ts";
import { MAX_DEPTH, parseExact } from "./json.ts";

const MAX_MEGABYTES = 16;

export interface JsonFile {
  value: unknown;
  /** What was parsed. A pipe can be read only once, so a second look must use this. */
  text: string;
  /** The keys that the object at a path has more than once. `value` holds only the last of each. */
  repeatedKeys: (path: (string | number)[]) => string[];
  /** `FILE:LINE` of the value at a path, or of the nearest one above it that exists. */
  locate: (path: PropertyKey[]) => string;
}

/** With `exact`, long integers keep their digits, as in `parseExact`. */
export async function readJsonFile(
  file: string,
  { exact = false, maxMegabytes = MAX_MEGABYTES } = {},
): Promise<JsonFile> {
  const text = await readUnicodeFile(file, maxMegabytes);
  const lineAt = lineFinder(text);

  const tooDeep = offsetPastMaxDepth(text);
  if (tooDeep !== undefined) {
    throw new UsageError(
      `${file}:${lineAt(tooDeep)}: it is nested deeper than the limit of ${MAX_DEPTH} levels.`,
    );
  }

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree) {
    const problem = error && text.trim() ? explain(error, text) : "it is empty";
    throw new UsageError(`${file}:${lineAt(error?.offset ?? 0)}: not valid JSON: ${problem}.`);
  }

  const nodesOn = nodeFinder(tree);
  const locate = (path: PropertyKey[]): string =>
    `${file}:${lineAt(nodesOn(path).at(-1)?.offset ?? 0)}`;
  const repeatedKeys = (path: (string | number)[]): string[] => {
    const keys = nodesOn(path)[path.length]?.children?.map(({ children }) =>
      String(children?.[0]?.value),
    );
    return [...Map.groupBy(keys ?? [], String)].flatMap(([key, all]) =>
      all.length > 1 ? [key] : [],
    );
  };
  if (exact) keepDigits(tree, text);
  return { value: getNodeValue(tree), text, locate, repeatedKeys };
}

/** A file may have a fault in each of its entries, so this does not count from the top each time. */
function lineFinder(text: string): (offset: number) => number {
  let ends: number[] | undefined;
  return (offset) => {
    ends ??= Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index);
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** Gives the nodes along a path, from the root, for as far as it exists. Each object is read once. */
function nodeFinder(root: Node): (path: PropertyKey[]) => Node[] {
  const known = new Map<Node, Map<PropertyKey, Node | undefined>>();
  const childOf = (node: Node, key: PropertyKey): Node | undefined => {
    if (node.type !== "object") return typeof key === "number" ? node.children?.[key] : undefined;
    if (!known.has(node)) {
      const pairs = node.children?.map(
        ({ children = [] }) => [children[0]?.value, children[1]] as const,
      );
      known.set(node, new Map(pairs?.reverse()));
    }
    return known.get(node)?.get(key);
  };
  return (path) => {
    const nodes = [root];
    for (const key of path) {
      const child = childOf(nodes.at(-1) ?? root, key);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  };
}

function keepDigits(node: Node, text: string): void {
  if (node.type === "number")
    Object.assign(node, { value: parseExact(text.slice(node.offset, node.offset + node.length)) });
  for (const child of node.children ?? []) keepDigits(child, text);
}

/** The parser calls itself for each level, and goes on past a wrong bracket, so depth is measured first. */
function offsetPastMaxDepth(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const sign = text.charAt(scanner.getTokenOffset());
    if (/[[{]/.test(sign) && open.push(sign) > MAX_DEPTH) return scanner.getTokenOffset();
    if (["[]", "{}"].includes(open.at(-1) + sign)) open.pop();
  }
  return undefined;
}

/** Never quotes the file, which may hold keys. */
function explain({ error, offset }: ParseError, text: string): string {
  if (/['‘’“”]/.test(text.charAt(offset))) return 'use straight double quotes (")';
  if (text.startsWith("```", offset)) return "remove the lines of ``` around it";
  const code = printParseErrorCode(error);
  if (code === "InvalidEscapeCharacter" || code === "InvalidUnicode") {
    return "write each backslash twice (C:\\\\Users), or use forward slashes";
  }
  return code.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
}
