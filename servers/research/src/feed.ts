// Reads arXiv's Atom replies.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import * as z from "zod";
import { parseId } from "./ids.ts";
import type { Paper } from "./paper.ts";

/** `total` counts every match, not only this page's. */
export type Feed = { papers: Paper[]; total: number } | { error: string };

const parser = new XMLParser({
  removeNSPrefix: true,
  // Values stay text, since a title can look like a number: one real paper is titled "0".
  parseTagValue: false,
  // Without this, numeric references such as "&#233;" are left as they are.
  htmlEntities: true,
  isArray: (name) => name === "entry" || name === "author",
});

const oneLine = z.string().transform((text) => text.replace(/\s+/g, " ").trim());

const documentSchema = z.object({
  feed: z.object({
    totalResults: z.string().regex(/^\d+$/).transform(Number),
    entry: z
      .array(
        z.object({
          id: z.string(),
          title: oneLine,
          summary: oneLine.default(""),
          published: z.string().default(""),
          author: z.array(z.object({ name: oneLine })).default([]),
        }),
      )
      .default([]),
  }),
});

/** Returns undefined if the text is not a complete arXiv feed. */
export function parseFeed(xml: string): Feed | undefined {
  const feed = documentSchema.safeParse(parseXml(xml)).data?.feed;
  if (!feed) return undefined;

  const papers: Paper[] = [];
  for (const { id: link, title, summary, published, author } of feed.entry) {
    // arXiv sends an error as an entry titled "Error". A paper could have that title, so the id is checked.
    if (link.includes("/api/errors")) return { error: summary };
    const id = parseId(link);
    if (!id) return undefined;
    papers.push({
      id,
      title,
      authors: author.map(({ name }) => name),
      published: published.slice(0, "YYYY-MM-DD".length),
      summary,
      pdf_url: `https://arxiv.org/pdf/${id}`,
    });
  }
  return { papers, total: feed.totalResults };
}

function parseXml(xml: string): unknown {
  try {
    // The parser alone would accept a reply that was cut short.
    return XMLValidator.validate(xml) === true ? parser.parse(xml) : undefined;
  } catch {
    return undefined;
  }
}
