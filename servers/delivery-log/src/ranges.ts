// Lines that name a run of orders by its two ends, such as `Orders 10583-10586 delayed`.

const NUMBERED = /^([a-z]{0,10}[-_]?)(\d{1,15})$/;
// The lookbehind and the lookahead rule out dates, times and parts of a longer id.
const RANGE =
  /(?<![a-z\d][-_]?|\d[:/.])((?:[a-z]{1,10}[-_]?)?)(\d{1,15})( ?(?:[-–—]|\.{2,3}|…) ?| (?:to|through|thru) )([#№]?)(?:\1)?(\d{1,15})(?![-_]?[a-z\d]|[:/.]\d)/gi;
// The dash or word between a range's ends. It rules out most lines much faster than RANGE does.
const MIDDLE = /\d(?: ?[-–—…]| ?\.\.| t[oh])(?!\d+-\d)(?<!\d-\d+-)/i;
const PLURAL = /\b(?:orders|order[ _-]?(?:id|no|number)s)\b/i;
const SINGULAR = /\border\b/i;
/** In a line without the word "orders", a wider range is more likely two unrelated numbers. */
const MAX_UNLABELLED_SPAN = 100;

/**
 * Returns a function that finds a line's ranges that include `id`, and gives the first id of each.
 * All ids are in lower case.
 */
export function rangesHolding(id: string): (line: string) => string[] {
  const [, prefix, digits] = NUMBERED.exec(id) ?? [];
  if (!digits) return () => [];
  const wanted = Number(digits);

  return (line) => {
    if (!MIDDLE.test(line)) return [];
    const starts: string[] = [];
    let label: { plural: boolean; singular: boolean } | undefined;
    for (let match = RANGE.exec(line); match; match = RANGE.exec(line)) {
      const [, letters = "", first = "", dash, hash, end = ""] = match;
      // `10583-86` ends at 10586.
      const last = first.slice(0, Math.max(0, first.length - end.length)) + end;
      const [low, high] = [Number(first), Number(last)];
      if (letters.toLowerCase() !== prefix || low >= high || wanted < low || wanted > high)
        continue;
      if (String(wanted).padStart(first.length, "0") !== digits) continue;

      label ??= { plural: PLURAL.test(line), singular: SINGULAR.test(line) };
      // `Order 2024-2031` is one id, and in `Order 7 - 9 boxes` the second number is a count.
      const isOneOrder = label.singular && !hash && (dash === "-" || first.length < 3);
      const isNarrow = end.length === first.length && high - low <= MAX_UNLABELLED_SPAN;
      if (label.plural || (isNarrow && !isOneOrder)) starts.push(prefix + first);
    }
    return starts;
  };
}
