// arXiv on loopback, in its own shapes and with its own quirks. The papers are made up.
import { serveLoopback } from "./loopback.ts";

interface Entry {
  id: string;
  title: string;
  authors: string[];
  summary: string;
}

export type Reply = [status: number, body: string | Buffer, headers?: Record<string, string>];

interface ArxivService {
  /** The variable that points the research server at this service. */
  env: { ARXIV_URL: string };
  requests: URL[];
}

// A paper's later version comes first.
const PAPERS: Entry[] = [
  {
    id: "2401.00001v2",
    title: "Quantum Computing\n  with Noisy Gates",
    authors: ["A. Author", "B. Author"],
    summary: "  Error rates < 1% suffice\nfor search & sorting.\n",
  },
  {
    id: "2401.00001v1",
    title: "Quantum Computing, a Draft",
    authors: ["A. Author"],
    summary: "A first try.",
  },
  {
    id: "quant-ph/0201001v1",
    title: "Computing on a Quantum Lattice",
    authors: ["C. Author"],
    summary: "An early scheme.",
  },
  {
    id: "2402.00002v1",
    title: "Quantum Gravity in a Box",
    authors: ["D. Author"],
    summary: "No machines are involved.",
  },
  {
    id: "2403.00003v1",
    title: "Computing Delivery Routes",
    authors: ["E. Author"],
    summary: "Parcels arrive sooner.",
  },
  { id: "2404.00004v1", title: "0", authors: ["F. Author"], summary: "1e3" },
];

const ID = /^(\d{4}\.\d{4,5}|[a-z-]+\/\d{7})(v\d+)?$/;
const bare = (id: string): string => id.replace(/v\d+$/, "");

/** Serves until the test ends. `intercept` may delay a request, or answer it in arXiv's place. */
export async function serveArxiv(
  intercept?: (url: URL, count: number) => Reply | undefined | Promise<Reply | undefined>,
): Promise<ArxivService> {
  const requests: URL[] = [];
  const origin = await serveLoopback(async (request, response) => {
    const url = new URL(request.url ?? "/", `http://${request.headers.host}`);
    requests.push(url);
    const [status, body, headers] = (await intercept?.(url, requests.length)) ?? answer(url);
    response.writeHead(status, {
      "content-type": "application/atom+xml; charset=utf-8",
      ...headers,
    });
    response.end(body);
  });
  return { env: { ARXIV_URL: origin }, requests };
}

function answer({ pathname, searchParams }: URL): Reply {
  if (pathname !== "/api/query") return [404, "Not Found"];
  const ids = searchParams.get("id_list")?.split(",").filter(Boolean) ?? [];
  const malformed = ids.find((id) => !ID.test(id));
  if (malformed) return [400, errorFeed(`incorrect id format for ${malformed}`)];

  const found =
    ids.length > 0
      ? ids.flatMap((id) => PAPERS.find((paper) => [paper.id, bare(paper.id)].includes(id)) ?? [])
      : search(searchParams.get("search_query") ?? "");
  const start = Number(searchParams.get("start"));
  return [
    200,
    feedOf(found.slice(start, start + Number(searchParams.get("max_results") ?? 10)), found.length),
  ];
}

/** As in arXiv, words with no AND between them are ORed. */
function search(query: string): Entry[] {
  const required = query.split(" AND ").map((part) =>
    part
      .replace(/all:|"/g, "")
      .toLowerCase()
      .split(" "),
  );
  return PAPERS.filter((paper) => {
    const latest = PAPERS.find(({ id }) => bare(id) === bare(paper.id));
    const words = `${paper.title} ${paper.summary}`.toLowerCase().split(/\W+/);
    return paper === latest && required.every((any) => any.some((word) => words.includes(word)));
  });
}

export function feedOf(entries: Entry[], total: number = entries.length): string {
  const xml = entries.map(
    ({ id, title, authors, summary }) => `<entry>
      <id>http://arxiv.org/abs/${id}</id>
      <title>${escapeXml(title)}</title>
      <link href="https://arxiv.org/pdf/${id}" rel="related" type="application/pdf" title="pdf"/>
      <summary>${escapeXml(summary)}</summary>
      <published>2024-01-02T03:04:05Z</published>
      ${authors.map((name) => `<author><name>${escapeXml(name)}</name></author>`).join("")}
    </entry>`,
  );
  return feed(xml.join("\n"), total);
}

export function errorFeed(reason: string): string {
  const summary = `<summary>${escapeXml(reason)}</summary>`;
  return feed(
    `<entry><id>https://arxiv.org/api/errors#bad</id><title>Error</title>${summary}</entry>`,
    1,
  );
}

function feed(entries: string, total: number): string {
  return `<?xml version='1.0' encoding='UTF-8'?>
    <feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">
      <title>arXiv Query</title>
      <opensearch:totalResults>${total}</opensearch:totalResults>
      ${entries}
    </feed>`;
}

function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
