// Reads Word, PowerPoint and OpenDocument files with anydoc, a converter built as WebAssembly. What
// it would drop or misread is first rewritten as something that it reads rightly.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Converted } from "../converted.ts";
import { toMarkdown } from "../html/markdown.ts";
import { textOf } from "../html/tree.ts";
import { toHtml } from "./html.ts";
import { missedParagraphs, omissionsIn, otherText, paragraphsOf } from "./missed.ts";
import { openDocument } from "./open-document.ts";
import { type OfficeFile, pack, parseXml, refusal, unpack, writeXml } from "./parts.ts";
import { slides } from "./slides.ts";
import { word } from "./word.ts";

const PREPROCESSORS = { docx: word, pptx: slides, odt: openDocument };
type Format = keyof typeof PREPROCESSORS;

// A body goes first, since it decides which notes and margins are shown.
const BODY = /^(?:word\/document|ppt\/slides\/\w+|content)\d*\.xml$/;
const NOTES = /^(?:word\/(?:foot|end)notes|ppt\/notesSlides\/\w+)\d*\.xml$/;
const MARGINS = /^(?:word\/(?:header|footer)\d*|styles)\.xml$/;

const WASM = createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm");
const anydoc = import("@firecrawl/anydoc-wasm").then((converter) => {
  converter.initSync({ module: readFileSync(WASM) });
  return converter;
});

export async function convert(bytes: Buffer, format: Format): Promise<Converted> {
  const { toDocument } = await anydoc;
  try {
    const file: OfficeFile = { parts: unpack(bytes), omissions: new Set() };
    const paragraphs = preprocess(file, format);
    const tree = toHtml(toDocument(pack(file.parts), format));
    const body = toMarkdown(tree);
    const rest = otherText(missedParagraphs(paragraphs, `${body} ${textOf(tree)}`));
    return { markdown: [body, ...rest].join("\n\n").trim(), omissions: [...file.omissions] };
  } catch (cause) {
    throw refusal(cause, format);
  }
}

/** Rewrites the file's parts, and returns the paragraphs that they show. */
function preprocess(file: OfficeFile, format: Format): string[] {
  const rewrite = PREPROCESSORS[format](file);
  const names = [...file.parts.keys()];
  const bodies = names.filter((name) => BODY.test(name));
  const others = names.filter((name) => NOTES.test(name) || MARGINS.test(name));

  return [...bodies, ...others].flatMap((name) => {
    const xml = file.parts.get(name);
    if (!xml) return [];
    const part = parseXml(xml);
    for (const omission of omissionsIn(xml, part)) file.omissions.add(omission);
    rewrite(part, name);
    file.parts.set(name, writeXml(part));
    return paragraphsOf(part, MARGINS.test(name));
  });
}
