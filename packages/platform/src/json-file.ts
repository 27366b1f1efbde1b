// JSON as people write it: in any encoding, with comments and trailing commas.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { UsageError } from "./errors.ts";
import { readTextFile } from "./files.ts";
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
  const text = await readTextFile(file, maxMegabytes);
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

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

  const locate = (path: PropertyKey[]): string => {
    const node = findNodeAtLocation(
      tree,
      path.filter((key) => typeof key !== "symbol"),
    );
    return node ? `${file}:${lineAt(node.offset)}` : locate(path.slice(0, -1));
  };
  const repeatedKeys = (path: (string | number)[]): string[] => {
    const keys = findNodeAtLocation(tree, path)?.children?.map(({ children }) =>
      String(children?.[0]?.value),
    );
    return [...Map.groupBy(keys ?? [], String)].flatMap(([key, all]) =>
      all.length > 1 ? [key] : [],
    );
  };
  if (exact) keepDigits(tree, text);
  return { value: getNodeValue(tree), text, locate, repeatedKeys };
}

function keepDigits(node: Node, text: string): void {
  if (node.type === "number")
    Object.assign(node, { value: parseExact(text.slice(node.offset, node.offset + node.length)) });
  for (const child of node.children ?? []) keepDigits(child, text);
}

/** The parser calls itself for each level, so the depth is measured first. */
function offsetPastMaxDepth(text: string): number | undefined {
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length; ) {
    scanner.scan();
    const sign = text.charAt(scanner.getTokenOffset());
    if (/[[{]/.test(sign) && ++depth > MAX_DEPTH) return scanner.getTokenOffset();
    if (/[\]}]/.test(sign) && depth > 0) depth--;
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
