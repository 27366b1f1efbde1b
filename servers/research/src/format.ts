// Results as text for a model or a person to read.
import { CREDIT, type Paper } from "./paper.ts";
import type { Topic, TopicCount } from "./store.ts";
import type { SearchResult } from "./tools.ts";
import { topicUri } from "./topic.ts";

// Some physics papers have thousands of authors. The structured result names them all.
const MAX_AUTHORS = 10;
const MAX_LISTED = 1000;

export function describeSearch({ papers, query, uri }: SearchResult): string {
  if (!query) return "The topic has no letters or digits, so there was nothing to search for.";
  if (papers.length === 0) return paragraphs(`No paper matches ${query}. Try fewer words.`, CREDIT);
  const lines = papers.map((paper) => `- ${paper.id}: ${paper.title} (${byline(paper)})`);
  return paragraphs(`${count(papers.length, "paper")}, saved in ${uri}`, lines.join("\n"), CREDIT);
}

export function describePaper(paper: Paper): string {
  return paragraphs(details(paper), CREDIT);
}

export function describeFolders(topics: TopicCount[]): string {
  if (topics.length === 0) return "No topics are saved yet. Call search_papers to add one.";
  const lines = describeUpToLimit(
    topics,
    "topic",
    ({ name, papers }) => `- ${name} (${count(papers, "paper")}): ${topicUri(name)}`,
  );
  return paragraphs("# Topics", lines.join("\n"));
}

export function describeTopic({ name, papers }: Topic): string {
  const sections = describeUpToLimit(papers, "paper", (paper) => `## ${details(paper)}`);
  return paragraphs(`# ${name}`, `${count(papers.length, "paper")}.`, ...sections, CREDIT);
}

function details(paper: Paper): string {
  return `${paper.title}\n${byline(paper)}\narXiv:${paper.id}, ${paper.pdf_url}\n\n${paper.summary}`;
}

function byline({ authors, published }: Pick<Paper, "authors" | "published">): string {
  const rest = authors.length - MAX_AUTHORS;
  return `${authors.slice(0, MAX_AUTHORS).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}; ${published}`;
}

function describeUpToLimit<Item>(
  items: Item[],
  noun: string,
  describe: (item: Item) => string,
): string[] {
  const rest = items.length - MAX_LISTED;
  const shown = items.slice(0, MAX_LISTED).map(describe);
  return rest > 0 ? [...shown, `Not shown: ${count(rest, noun)}.`] : shown;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function paragraphs(...texts: string[]): string {
  return texts.join("\n\n");
}
