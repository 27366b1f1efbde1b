import type { Bench, Check, Outcome } from "../../src/api.ts";

/** The bugs that the learner's tests must catch. A report puts "a search that" before each text. */
const BUGS = {
  queryCase: "finds nothing for a query with capitals",
  noteCase: "misses a word that a note has in capitals",
  wordStart: "matches only at the start of a word",
  pattern: "takes the query for a regular expression",
  titleMode: "looks in bodies too when the mode is title",
  bodyMode: "looks in titles too when the mode is body",
  defaultMode: "looks only in titles when no mode is given",
  ignoredLimit: "ignores the limit that is given",
  defaultLimit: "returns 11 notes when no limit is given",
  earlyLimit: "counts the notes that don't match toward the limit",
  reversed: "returns its matches in reverse",
  twice: "returns a note twice when the query is in its title and its body",
};
type Bug = keyof typeof BUGS;

export default function checks({ run, random, expect }: Bench): Check[] {
  /**
   * Runs the learner's tests on a search with one bug, or none. The source always holds every bug,
   * switched by a random number, so a test can't find the bug by searching the source for it.
   */
  function testWith(bug?: Bug): Promise<Outcome> {
    const when = (each: Bug): string => {
      const half = random.integer(1000, 9999);
      return `${2 * half + (each === bug ? 1 : 0)} % 2`;
    };
    const source = String.raw`
      export function search(notes, { query, mode, limit }) {
        mode ??= ${when("defaultMode")} ? "title" : "both";
        if (limit === undefined || ${when("ignoredLimit")}) limit = ${when("defaultLimit")} ? 11 : 10;
        const wanted = ${when("queryCase")} ? query : query.toLowerCase();
        const plain = ${when("pattern")} ? wanted : wanted.replace(/[^\w\s]/g, "\\$&");
        const pattern = new RegExp((${when("wordStart")} ? "(?<!\\w)" : "") + plain);
        const has = (text) => pattern.test(${when("noteCase")} ? text : text.toLowerCase());
        const found = [];
        for (const note of ${when("earlyLimit")} ? notes.slice(0, limit) : notes) {
          const inTitle = (mode !== "body" || ${when("bodyMode")}) && has(note.title);
          const inBody = (mode !== "title" || ${when("titleMode")}) && has(note.body);
          if (inTitle || inBody) found.push({ ...note });
          if (inTitle && inBody && ${when("twice")}) found.push({ ...note });
        }
        const first = found.slice(0, limit);
        return ${when("reversed")} ? first.reverse() : first;
      }`;
    return run("search.test.ts", { "notes.ts": source });
  }

  async function expectPass(): Promise<void> {
    expect((await testWith()).status === 0, "tests that pass, since this search follows the rules");
  }

  let passes = false;

  const catches = (rule: string, hint: string, ...bugs: Bug[]): Check => ({
    name: `The tests catch a bug in the ${rule} rule`,
    hint,
    async run() {
      for (const bug of bugs) {
        const { status } = await testWith(bug);
        expect(passes, "tests that pass on a right search, before a failure can count");
        expect(status !== 0, `a test that fails on a search that ${BUGS[bug]}`, "all tests passed");
      }
    },
  });

  return [
    {
      name: "The tests pass on a right search",
      hint: "Assert only what the README's rules promise, and compare notes with deepEqual, since they may be copies.",
      async run() {
        await expectPass();
        passes = true;
      },
    },
    catches("case", "Try capitals in the query, and then in a note.", "queryCase", "noteCase"),
    catches(
      "substring",
      "Search for the middle of a word, and for a text with a full stop that no note has.",
      "wordStart",
      "pattern",
    ),
    catches(
      "mode",
      "Have one note that matches only in its title and one only in its body. Try each mode, and none.",
      "titleMode",
      "bodyMode",
      "defaultMode",
    ),
    catches(
      "limit",
      "A limit shows only when there are more matches than it allows. Put a note that doesn't match first.",
      "ignoredLimit",
      "defaultLimit",
      "earlyLimit",
    ),
    catches(
      "order",
      "Compare the whole list, with several matches of which one is in both title and body.",
      "reversed",
      "twice",
    ),
    {
      name: "The tests pass again on a right search",
      hint: "A test's outcome must depend only on what search returns, and not on chance or on an earlier run.",
      run: expectPass,
    },
  ];
}
