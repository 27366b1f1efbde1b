// Parses a prompt's YAML front matter. The arguments may be a map, a list or a line of names.
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { type Argument, normalName, PromptError } from "./prompt.ts";

export const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_-]*`;
const DECLARED_NAME = new RegExp(`^(${NAME})(\\?)?$`, "u");
export const MAX_ARGUMENTS = 100;
const MAX_CHARACTERS = 64_000;

export interface DeclaredArgument extends Argument {
  line: number;
  fallback?: string;
}

interface FrontMatter {
  name?: string;
  title?: string;
  description?: string;
  /** Absent if the front matter says nothing of arguments. */
  declared?: DeclaredArgument[];
}

/** A YAML node with the line to name in an error: the line of its key, if it has one. */
interface Value {
  node: unknown;
  line: number;
  /** Wraps another node of the same document, and follows it if it is an alias. */
  at: (node: unknown) => Value;
}

export function parseFrontMatter(yaml: string): FrontMatter {
  const root = parseWithinStack(yaml);
  if (root.node && !isMap(root.node)) {
    throw new PromptError(
      root.line,
      'front matter is made of "key: value" lines, with a space after each colon.',
    );
  }
  const fields = fieldsOf(root);
  const args = fields.get("arguments") ?? fields.get("args");
  const name = textOf(fields.get("name"));
  return {
    name: name && normalName(name, fields.get("name")?.line ?? root.line),
    title: textOf(fields.get("title")),
    description: textOf(fields.get("description")),
    declared: args && argumentsOf(args),
  };
}

/** The YAML parser is recursive, and deep nesting can overflow the stack without its catching that. */
function parseWithinStack(yaml: string): Value {
  try {
    return parseYaml(yaml);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new PromptError(1, "the front matter is nested too deeply. Remove the extra levels.");
  }
}

function parseYaml(yaml: string): Value {
  if (yaml.length > MAX_CHARACTERS) {
    throw new PromptError(
      1,
      `the front matter is longer than the limit of ${MAX_CHARACTERS} characters.`,
    );
  }
  // Editors indent with tabs, and web pages with no-break spaces. YAML allows neither.
  const spaced = yaml
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll("\t", "    "))
    .replaceAll("\u00a0", " ");
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  // With the failsafe schema every value is text, so a default of 1.10 does not become 1.1.
  // The parser's own check for a repeated key is quadratic, so it is off and `pairsOf` checks instead.
  const options = { schema: "failsafe", lineCounter, prettyErrors: false, uniqueKeys: false };
  const document = parseDocument(spaced, options);

  const [error] = document.errors;
  if (error?.code === "RESOURCE_EXHAUSTION") throw new RangeError(error.message);
  if (error) {
    const advice = "Check its indentation, and put quotes around a value that holds a colon.";
    throw new PromptError(
      lineAt(error.pos[0]),
      `the front matter is not valid YAML (${error.message}). ${advice}`,
    );
  }
  // Aliases are resolved here in one pass, since the parser's `resolve` walks the whole document for each.
  const anchors = new Map<string, unknown>();
  const targets = new Map<unknown, unknown>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  const at = (node: unknown): Value => ({
    node: targets.get(node) ?? node,
    line: lineAt((isNode(node) && node.range?.[0]) || 0),
    at,
  });
  return at(document.contents);
}

function argumentsOf(value: Value): DeclaredArgument[] {
  // Reading stops one argument past the limit. That is enough to refuse the file, and each may be costly.
  const capped = <Item>(items: Item[]): Item[] => items.slice(0, MAX_ARGUMENTS + 1);
  // arguments: {topic: What it is about}
  if (isMap(value.node))
    return capped(pairsOf(value)).map(([name, details]) => declare(name, details));
  // arguments: [topic, tone]
  if (isSeq(value.node))
    return capped(value.node.items).map((item) => listedArgument(value.at(item)));
  // arguments: topic, tone
  const names = (textOf(value) ?? "").split(/[\s,]+/).filter(Boolean);
  return names.map((name) => declare(name, { ...value, node: undefined }));
}

function listedArgument(item: Value): DeclaredArgument {
  // - topic
  if (!isMap(item.node)) return declare(textOf(item) ?? "", { ...item, node: undefined });
  // - name: topic
  const named = fieldsOf(item).get("name");
  const name = isScalar(named?.node) ? textOf(named) : undefined;
  const [first, ...others] = pairsOf(item);
  if (name && (others.length > 0 || DECLARED_NAME.test(name))) return declare(name, item);
  // - topic: What it is about
  if (first && others.length === 0) return declare(...first);
  throw new PromptError(item.line, 'this argument has no name. Start it with "- name: ".');
}

/** `details` is nothing, a description, or a map of settings. */
function declare(written: string, details: Value): DeclaredArgument {
  const { line } = details;
  const [, name, mark] = DECLARED_NAME.exec(normalName(written, line)) ?? [];
  if (!name) {
    throw new PromptError(
      line,
      `"${written}" can't name an argument. Use letters, digits, _ and -, starting with a letter.`,
    );
  }
  const fields = fieldsOf(details);
  const fallback = textOf(fields.get("default"));
  const optional = flagOf(fields.get("optional")) ?? (mark !== undefined || fields.has("default"));
  const description = textOf(isMap(details.node) ? fields.get("description") : details);
  return {
    name,
    line,
    description,
    fallback,
    required: flagOf(fields.get("required")) ?? !optional,
  };
}

function pairsOf({ node, at }: Value): [key: string, value: Value][] {
  if (!isMap(node)) return [];
  const pairs = new Map<string, Value>();
  for (const { key, value } of node.items) {
    const [name, line] = [textOf(at(key)) ?? "", at(key).line];
    if (pairs.has(name)) throw new PromptError(line, `${name} is listed twice. Remove one.`);
    pairs.set(name, { ...at(value), line });
  }
  return [...pairs];
}

function fieldsOf(value: Value): Map<string, Value> {
  return new Map(pairsOf(value).map(([key, field]) => [key.toLowerCase(), field]));
}

function textOf(value: Value | undefined): string | undefined {
  if (!value?.node) return undefined;
  if (isScalar(value.node)) return String(value.node.value ?? "").trim() || undefined;
  throw new PromptError(value.line, "this must be plain text. Put quotes around it.");
}

function flagOf(value: Value | undefined): boolean | undefined {
  const text = textOf(value)?.toLowerCase();
  if (!value || text === undefined) return undefined;
  if (text === "true" || text === "yes") return true;
  if (text === "false" || text === "no") return false;
  throw new PromptError(value.line, `"${text}" must be true or false.`);
}
