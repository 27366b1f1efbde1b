// Searches, title completion and links. The index only says which notes are worth reading: every
// match is confirmed in the file itself.
import { join } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { fileProblem } from "@larkspur/platform/errors";
import { legacyName } from "@larkspur/platform/text";
import { isAttachment, linksIn, resolverFor } from "./links.ts";
import {
  asSpelled,
  type Fold,
  fileKey,
  fold,
  nameKey,
  opening,
  snippetAt,
  wordsOf,
} from "./text.ts";
import type { TrigramIndex } from "./trigrams.ts";
import { NOT_MARKDOWN, throttled, type Vault, withIndex } from "./updater.ts";

interface Query {
  query: string;
  mode: "title" | "body" | "both";
  match: "phrase" | "words";
}

interface Matcher {
  phrase: string;
  parts: string[];
  snippetOf(title: string, text: string): string | undefined;
}

interface Found {
  matches: { title: string; snippet: string; encoding?: string }[];
  skipped: { path: string; reason: string }[];
}

// After this many notes that have a plainly typed query only with accents, a search stops looking
// for one that has it without. Otherwise `cafe` would read every note that says `café`.
const MAX_OTHER_SPELLINGS = 2000;

/**
 * The first `count` matches. Those that are spelled as the query is come first, and then the others.
 * Each of the two is ordered by exact name, then by title, then the rest.
 */
export function findMatches(
  vault: Vault,
  query: Query,
  count: number,
  signal?: AbortSignal,
): Promise<Found> {
  const { mode, match } = query;
  const [exact, loose] = [matcherOf(query, asSpelled), matcherOf(query, fold)];
  const maxOthers = exact.phrase === loose.phrase ? MAX_OTHER_SPELLINGS : Infinity;

  async function confirm(index: TrigramIndex, skipped: Map<string, string>): Promise<Found> {
    const candidates = index.candidates(loose.parts, {
      column: mode === "both" ? undefined : mode,
      title: mode === "body" ? undefined : loose.phrase,
      ranked: match === "words",
    });
    const [spelled, others]: [Found["matches"], Found["matches"]] = [[], []];
    // Reading is synchronous, so other requests and a cancellation need a turn now and then.
    const maybeYield = throttled(20, () => yieldToEventLoop(undefined, { signal }));
    // A query of only invisible characters or vowel marks folds to nothing, which every note holds.
    for (const { path, title } of loose.phrase ? candidates : []) {
      await maybeYield();
      if (mode === "title" && loose.snippetOf(title, "") === undefined) continue;

      const { text, encoding } = await vault.read(join(vault.root, path), title).catch((error) => {
        skipped.set(path, fileProblem(error));
        return { text: "", encoding: "utf-8" };
      });
      const exactSnippet = exact.snippetOf(title, text);
      const snippet = exactSnippet ?? loose.snippetOf(title, text);
      if (snippet === undefined) continue;

      skipped.delete(path);
      const found = { title, snippet, ...(legacyName(encoding) && { encoding }) };
      (exactSnippet === undefined ? others : spelled).push(found);
      if (spelled.length === count || others.length === maxOthers) break;
    }
    const matches = [...spelled, ...others].slice(0, count);
    // Unreadable notes are listed first, so that many attachments do not crowd them out.
    const files = [...skipped].sort().map(([path, reason]) => ({ path, reason }));
    files.sort((a, b) => Number(a.reason === NOT_MARKDOWN) - Number(b.reason === NOT_MARKDOWN));
    return { matches, skipped: files };
  }

  // Searching titles for a phrase does not need the notes' text to be indexed.
  const needs = mode === "title" && match === "phrase" ? "titles" : "texts";
  return withIndex(vault, needs, confirm, signal);
}

/** A query as `folding` makes it. `snippetOf` gives nothing for a note that does not match. */
function matcherOf({ query, mode, match }: Query, folding: Fold): Matcher {
  const phrase = folding(query);
  const parts = match === "words" ? wordsOf(phrase) : [phrase];

  function snippetOf(title: string, text: string): string | undefined {
    const foldedTitle = folding(title);
    const neededInBody = parts.filter((part) => mode === "body" || !foldedTitle.includes(part));
    if (mode === "title" && neededInBody.length > 0) return undefined;
    const folded = folding(text);
    if (!neededInBody.every((part) => folded.includes(part))) return undefined;

    const shown = [phrase, ...neededInBody, ...parts].find((part) => folded.includes(part));
    return shown ? snippetAt(text, folded.indexOf(shown), folding) : opening(text);
  }
  return { phrase, parts, snippetOf };
}

/** The titles that begin with what was typed, then those that contain it. */
export function completeTitle(vault: Vault, typed: string): Promise<string[]> {
  return withIndex(vault, "titles", (index) => index.titlesWith(fold(typed)));
}

/** The titles that end with a file name, or with a path's last parts. */
export async function titlesEnding(vault: Vault, ending: string): Promise<string[]> {
  const named = await withIndex(vault, "titles", (index) => index.named(fileKey(ending)));
  return named.filter((title) => nameKey(`/${title}`).endsWith(nameKey(`/${ending}`)));
}

/** The titles that a note links to, and those that link to it. A missing note is given as written. */
export async function linksOf(
  vault: Vault,
  title: string,
  text: string,
  signal?: AbortSignal,
): Promise<{ links: string[]; backlinks: string[] }> {
  const targets = await linksIn(text);
  const others = (titles: string[]): string[] =>
    [...new Set(titles)].filter((each) => each !== title);
  return withIndex(
    vault,
    "texts",
    (index) => {
      const resolvers = new Map<string, ReturnType<typeof resolverFor>>();
      const resolve = (target: string, from: string): string | undefined => {
        const name = fileKey(target);
        if (!resolvers.has(name)) resolvers.set(name, resolverFor(index.named(name)));
        return resolvers.get(name)?.(target, from);
      };
      const links = targets.flatMap(
        (target) => resolve(target, title) ?? (isAttachment(target) ? [] : target),
      );
      const backlinks = index
        .linksTo(fileKey(title))
        .filter((link) => resolve(link.target, link.title) === title);
      return { links: others(links), backlinks: others(backlinks.map((link) => link.title)) };
    },
    signal,
  );
}
