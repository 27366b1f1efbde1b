// Formats 1 and 2 hold words as their pages spell them. Such an index is never changed when it is
// served with no folder, so a search looks for each spelling of a word that the index has.
import { statSync } from "node:fs";
import { foldSpelling } from "@larkspur/platform/fold";
import { formatOf, type Index } from "./store.ts";
import { fold } from "./words.ts";

type Spellings = Map<string, Set<string>>;

// By file. Finding the spellings reads every chunk, so it is done once for each version of the file.
const known = new Map<string, { modified: number; spellings: Spellings }>();

/** The terms under which an index holds a word of a query. */
export function termsOf(index: Index, word: string): string[] {
  const folded = foldSpelling(word);
  if (formatOf(index) >= 3) return [folded];
  return [...new Set([folded, asTokenized(word), ...(spellingsIn(index).get(folded) ?? [])])];
}

function spellingsIn(index: Index): Spellings {
  const modified = statSync(index.name).mtimeMs;
  const last = known.get(index.name);
  if (last?.modified === modified) return last.spellings;

  const words = new Set<string>();
  const rows = index.prepare<[], string>("SELECT concat_ws(' ', about, heading, text) FROM words");
  for (const row of rows.pluck().iterate()) for (const word of row.split(" ")) words.add(word);

  const spellings: Spellings = new Map();
  for (const word of words) {
    const key = fold(word);
    if (key !== word) spellings.set(key, (spellings.get(key) ?? new Set()).add(asTokenized(word)));
  }
  known.set(index.name, { modified, spellings });
  return spellings;
}

/** Without the differences that SQLite ignores. Two spellings of one term would be scored twice. */
function asTokenized(word: string): string {
  const withoutAccents = word.normalize("NFD").replace(/(?<=[a-z])\p{M}+/gu, "");
  return withoutAccents.normalize().replaceAll("ς", "σ");
}
