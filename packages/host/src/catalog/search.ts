// Finds the tools that match some words, with SQLite's FTS5 and no model.
import Database from "better-sqlite3";
import type { OfferedTool } from "./catalog.ts";

/** How much a word counts in a tool's name, against one in its description. */
const NAME_WEIGHT = 2;

/**
 * Limits on a query. Of a longer one, the start and the end are kept, since that is where people
 * say what they want.
 */
const MAX_WORDS = 120;
const MAX_CHARACTERS = 4000;

const STOP_WORDS = new Set(
  `a about am an and any are as at be but by can could did do does for from had has have he her hello hi his how i if in is it its
  just let ll m me my no not of ok on or our please re s she should so some t thank thanks that the their them then there these they this
  those to us ve was we were what when where which who why will with would yes you your`.split(
    /\s+/,
  ),
);

export interface Match {
  tool: OfferedTool;
  /** This match's score, as a fraction of the best match's. */
  share: number;
}

export class ToolIndex {
  readonly #tools: OfferedTool[];
  readonly #query: Database.Statement<[string, number], { rowid: number; score: number }>;

  constructor(tools: OfferedTool[]) {
    const db = new Database(":memory:");
    db.exec(
      "CREATE VIRTUAL TABLE tools USING fts5(name, description, content='', tokenize='porter unicode61 remove_diacritics 2')",
    );
    const insert = db.prepare("INSERT INTO tools(rowid, name, description) VALUES (?, ?, ?)");
    db.transaction(() => {
      for (const [index, { server, tool, description }] of tools.entries()) {
        const title = typeof tool.title === "string" ? tool.title : "";
        insert.run(
          index,
          wordsOf(`${tool.name} ${title}`).join(" "),
          wordsOf(`${server} ${description}`).join(" "),
        );
      }
    })();
    this.#tools = tools;
    this.#query = db.prepare(
      `SELECT rowid, -bm25(tools, ${NAME_WEIGHT}, 1) AS score FROM tools WHERE tools MATCH ? ORDER BY score DESC, rowid LIMIT ?`,
    );
  }

  /** The tools that match a text, best first. */
  search(text: string, limit: number): Match[] {
    const words = startAndEnd(
      wordsOf(startAndEnd([...text], MAX_CHARACTERS).join("")),
      MAX_WORDS,
    ).filter((word) => !STOP_WORDS.has(word));
    // Names often run two words together, as in `keyvault`.
    const joined = words.slice(1).map((word, index) => words[index] + word);
    const terms = [...new Set([...words, ...joined])].map((term) => `"${term}"`);
    const rows = terms.length > 0 ? this.#query.all(terms.join(" OR "), limit) : [];
    const best = rows[0]?.score ?? 1;
    return rows.map(({ rowid, score }) => ({
      tool: this.#tools[rowid] as OfferedTool,
      share: score / best,
    }));
  }
}

function startAndEnd<Item>(all: Item[], most: number): Item[] {
  return all.length > most ? [...all.slice(0, most / 2), ...all.slice(-most / 2)] : all;
}

/** `getWeather` is two words, and `GitHub` is kept whole too. In a script with no spaces, each character is a word. */
function wordsOf(text: string): string[] {
  const spaced = text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ");
  return (spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
    .flatMap((word) => {
      const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})/u);
      return parts.length > 1 ? [word, ...parts] : word;
    })
    .map((word) => word.toLowerCase());
}
