import { isAscii, isUtf8 } from "node:buffer";
import type { Root } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { type DefaultTreeAdapterMap, defaultTreeAdapter, Parser, type Token } from "parse5";
import type { Converted } from "../converted.ts";
import { type PageText, readPlain } from "../formats.ts";
import { contentOf, titleOf } from "./content.ts";
import { toMarkdown } from "./markdown.ts";

const HIDDEN =
  "its hidden text is left out; if a click shows text that should be searched, show it and save the page again";

const DECLARATION = /<(?:meta|\?xml)\s[^<>]{0,200}?(?:charset|encoding)\s*=\s*["']?([\w-]+)/i;
const HEAD_BYTES = 64 * 1024;

const MAX_MARKUP_CHARACTERS = 20_000_000;
const MAX_ELEMENTS = 1_000_000;
// Browsers stop nesting at 512. The limit also keeps each walk of the tree within the call stack.
const MAX_DEPTH = 512;

// Most of a page that was saved as one file.
const EMBEDDED_FILE = /data:[\w/+.-]{1,100};base64,[\w+/=]{200}[\w+/=]*/g;
// XHTML closes these with a slash, which HTML ignores, and then they swallow the rest of the page.
const RAW_TEXT = new Set(["script", "style", "title", "iframe", "textarea"]);
// Old pages open these on every line and never close them. Deep in a page, they are passed over.
const FONT_TAGS = new Set(["font", "span", "b", "i", "u"]);

export async function readHtml(bytes: Buffer): Promise<Converted> {
  const { text, encoding } = await decode(bytes);
  const page = parseHtml(text);
  const title = titleOf(page);
  const { content, hasHidden } = contentOf(page);
  const markdown = toMarkdown(content);
  if (markdown) return { title, markdown, encoding, omissions: hasHidden ? [HIDDEN] : [] };
  throw new Error("it has no text; if scripts fill it in, print it to PDF from a browser");
}

async function decode(bytes: Buffer): Promise<PageText> {
  const declared = declaredDecoder(bytes);
  // Editors change a file's encoding and leave its declaration, so Unicode is told by its bytes.
  // (In UTF-16 no declaration is found.)
  if (!declared || declared.encoding.startsWith("utf-") || (isUtf8(bytes) && !isAscii(bytes))) {
    return readPlain(bytes);
  }
  // Some versions of Node decode Windows-1252 as Latin-1, and lose its quotes and euro sign.
  if (declared.encoding === "windows-1252") return readPlain(bytes, declared.encoding);
  const { text } = await readPlain(Buffer.from(declared.decode(bytes)), "utf-8");
  return { text, encoding: declared.encoding };
}

function declaredDecoder(bytes: Buffer): InstanceType<typeof TextDecoder> | undefined {
  const label = DECLARATION.exec(bytes.toString("latin1", 0, HEAD_BYTES))?.[1];
  try {
    return label ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}

/** As a browser does, so that tags which were left open end where their author saw them end. */
function parseHtml(source: string): Root {
  const html = source.replace(EMBEDDED_FILE, "");
  if (html.length > MAX_MARKUP_CHARACTERS) {
    throw new Error(
      `without its pictures it is over the limit of ${MAX_MARKUP_CHARACTERS / 1e6} million characters; split it`,
    );
  }
  let depth = 0;
  let elements = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPop: () => void depth--,
    onItemPush(): void {
      if (++depth > MAX_DEPTH) {
        throw new Error(`its tags nest over ${MAX_DEPTH} deep; close them, or print it to PDF`);
      }
      if (++elements > MAX_ELEMENTS) {
        throw new Error(`it is over the limit of ${MAX_ELEMENTS / 1e6} million tags; split it`);
      }
    },
  };
  class Lenient extends Parser<DefaultTreeAdapterMap> {
    override onStartTag(tag: Token.TagToken): void {
      if (tag.selfClosing && RAW_TEXT.has(tag.tagName)) return;
      if (depth < MAX_DEPTH / 4 || !FONT_TAGS.has(tag.tagName)) super.onStartTag(tag);
    }
  }
  return fromParse5(Lenient.parse(html, { treeAdapter })) as Root;
}
