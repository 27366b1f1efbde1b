// Decides which words of a line are order ids. A line missing from an order's history does more harm
// than an extra one, so a single clue is enough.
import { rangesHolding } from "./ranges.ts";

// An id is a whole word with a digit, so 1058 is not found in 10583 or in 1058-B.
const WORD = /(?<![a-z\d][-_]?)(?:[a-z]+[-_])*[a-z]*\d[a-z\d]*(?:[-_][a-z\d]+)*/gi;

// The patterns below are tested at the start of a word, and most look at what comes before it.
const after = (pattern: string): RegExp => new RegExp(`(?<=${pattern})`, "iy");
const ORDER = after(String.raw`\borders?(?:[ _-]?(?:id|no|number)s?)?[\s#№:=."'[(]{1,8}`);
const SEVERAL = after(String.raw`\b(?:orders|orders?[ _-]?(?:id|no|number)s)[\s:=."'[(]{1,8}`);
const HASH = after("[#№] ?");
const OTHER_THING = after(
  String.raw`\b(?:apt|apartment|flat|unit|suite|ste|room|floor|building|bldg|lot|door|gate|dock|bay|` +
    "box|locker|pallet|truck|van|driver|route|stop|attempt|invoice|ticket|tracking|zip)" +
    String.raw`\.? ?[#№]? ?`,
);
const LINK = after(
  String.raw`(?:\b(?:and|or|with|by|into|of|for|from|to|as|now|was|becomes|became|see|replaces|replacing)|&) `,
);
const FIELD = /(?<=(?:^|[,;|\t]) ?"?)[\w-]+"? ?(?:[,;|\t]|$)/y;
const DATE_OR_TIME = /\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d{4}|\d+[:/.]\d|(?<=\d[:/.])/y;
const US_STATE =
  "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]";
// A house's number, a ZIP code after its town and state, or a sum of money.
const ADDRESS_OR_SUM = new RegExp(
  String.raw`\d+ [A-Z][a-z]+ [A-Z]|(?<=[A-Z][A-Za-z]{1,30},? (?:${US_STATE}) |[$€£])`,
  "y",
);

const LIST_GAP = /^[\s"',;&+/]*(?:(?:and|or)[\s"']+)?$/i;
/** The shortest word that counts as an id for having an id's shape. A shorter one may be a count. */
const MIN_LOOKALIKE = 3;
/** The length from which a number is unlikely to be a count or a year. */
const MIN_LONG = 5;
const MAX_ID = 1000;

/** Returns a function that says whether a line names an order. The id must be in lower case. */
export function naming(id: string): (line: string) => boolean {
  // The id goes into a regular expression, so anything but a well-formed id matches no line.
  if (id.length > MAX_ID || id.match(WORD)?.[0] !== id) return () => false;
  const wholeWord = new RegExp(`(?<![a-z\\d][-_]?)${id}(?![-_]?[a-z\\d])`, "gi");
  const rangesIn = rangesHolding(id);
  return (line) => {
    const ranges = rangesIn(line);
    if (ranges.length === 0 && wordsIn(line, wholeWord).length === 0) return false;
    const starts = new Set(ranges);
    // A range counts if it starts with an id. With a hyphen, its two ends are one word.
    return idsIn(line).some((other) => {
      const word = other.toLowerCase();
      return word === id || starts.has(word.match(/^\D*\d+/)?.[0] ?? "");
    });
  };
}

export function idsIn(line: string): string[] {
  const words = wordsIn(line, WORD);
  const labelled = words.map(({ index }) => at(ORDER, line, index));
  const marked = words.map(({ index }, i) => labelled[i] || at(HASH, line, index));
  if (marked.every((is) => is === marked[0])) return words.map(({ id }) => id);

  const shapes = new Set(words.filter((_, i) => marked[i]).map(({ id }) => shapeOf(id)));
  const hasLabel = labelled.includes(true);
  const proseStart = line.search(/\b[a-z]+\b|[#№]/i);
  const ids: string[] = [];
  let previous: { end: number; inList: boolean } | undefined;

  for (const [i, { id, index }] of words.entries()) {
    const is = (pattern: RegExp): boolean => at(pattern, line, index);
    const follows = previous !== undefined && LIST_GAP.test(line.slice(previous.end, index));
    const inList = is(SEVERAL) || (follows && previous?.inList === true);
    const looksAlike = id.length >= MIN_LOOKALIKE && shapes.has(shapeOf(id));
    // Without the word "order", a line's `#` may mark something else: "Left 10583 in shed #4".
    const isLong = id.length >= MIN_LONG && (looksAlike || !hasLabel) && !is(ADDRESS_OR_SUM);
    const standsOut = (isLong || index < proseStart || is(FIELD)) && !is(DATE_OR_TIME);
    // A word with a letter, such as `A-18`, is no count, so its shape alone is enough.
    const isLinked = follows || /[a-z]/i.test(id) || (is(LINK) && !is(ADDRESS_OR_SUM));
    const isOrder = marked[i] || inList || standsOut || (looksAlike && isLinked);

    if (isOrder) ids.push(id);
    previous = isOrder ? { end: index + id.length, inList } : undefined;
  }
  return ids;
}

/** A pattern's matches, except after a word such as "room". A loop is much faster than `matchAll`. */
function wordsIn(line: string, pattern: RegExp): { id: string; index: number }[] {
  const words = [];
  for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
    if (!at(OTHER_THING, line, match.index)) words.push({ id: match[0], index: match.index });
  }
  return words;
}

function at(pattern: RegExp, line: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(line);
}

/** An id's pattern of letters and digits. `A-105` and `b-999` have the same shape. */
function shapeOf(id: string): string {
  return id.replace(/[a-z]/gi, "a").replace(/\d/g, "0");
}
