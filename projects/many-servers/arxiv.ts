// Papers from arXiv, which needs no key. Nothing in this file knows about MCP.
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";

export const Paper = z.object({
  id: z.string(),
  title: z.string(),
  authors: z.array(z.string()),
  summary: z.string(),
});
type Paper = z.infer<typeof Paper>;

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
let nextRequestAt = 0;

export async function searchPapers(topic: string, count: number): Promise<Paper[]> {
  const words = topic.match(/[\p{L}\p{N}]+/gu);
  if (!words) throw new Error("Name a topic, such as quantum computing.");
  // Without AND, arXiv would find papers that have any one of the words.
  const search_query = words.map((word) => `all:${word}`).join(" AND ");
  return query({ search_query, max_results: String(count), sortBy: "relevance" });
}

export async function extractInfo(id: string): Promise<Paper> {
  const [paper] = await query({ id_list: id });
  if (!paper) throw new Error(`arXiv has no paper ${id}. Use an id that search_papers returns.`);
  return paper;
}

async function query(params: Record<string, string>): Promise<Paper[]> {
  // arXiv allows one request every three seconds.
  const wait = Math.max(0, nextRequestAt - Date.now());
  nextRequestAt = Date.now() + wait + 3000;
  await sleep(wait);

  const origin = process.env.ARXIV_URL || "https://export.arxiv.org";
  const url = new URL(`/api/query?${new URLSearchParams(params)}`, origin);
  const response = await fetch(url, { signal: AbortSignal.timeout(30_000) }).catch(() => {
    throw new Error(`arXiv did not answer at ${url.host}. Check the network.`);
  });
  const feed = await response.text();
  if (!response.ok) {
    throw new Error(
      `arXiv answered ${response.status}: ${texts(feed, "summary")[0] ?? "try later"}`,
    );
  }

  const [, ...entries] = feed.split("<entry>");
  // Now and then arXiv sends an empty page by mistake, which must not pass for "no papers".
  if (entries.length === 0 && texts(feed, "opensearch:totalResults")[0] !== "0") {
    throw new Error("arXiv sent an incomplete reply. Try again.");
  }
  return entries.map((entry) =>
    Paper.parse({
      id: texts(entry, "id")[0]?.split("/abs/")[1],
      title: texts(entry, "title")[0],
      authors: texts(entry, "name"),
      summary: texts(entry, "summary")[0],
    }),
  );
}

/** The text of each `<tag>`. That is enough for arXiv's feed; other XML needs a real parser. */
function texts(xml: string, tag: string): string[] {
  return Array.from(xml.matchAll(new RegExp(`<${tag}\\b[^>]*>([^<]*)`, "g")), ([, text = ""]) =>
    text
      .trim()
      .replace(/\s+/g, " ")
      .replace(/&(#?)(\w+);/g, (entity, numeric, name) =>
        numeric ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? entity),
      ),
  );
}
