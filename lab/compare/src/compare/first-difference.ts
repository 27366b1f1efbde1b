// Where two long texts first differ, since a view that shows only their starts would show no difference.

/** A difference within this many characters of the start is on the screen already. */
const VISIBLE_START = 30;
const BEFORE = 15;
const AFTER = 25;

/** A sentence that quotes both texts around their first difference, unless that is near the start. */
export function describeFirstDifference(a: string, b: string): string[] {
  if (a === b) return [];
  let at = 0;
  while (a[at] === b[at]) at++;
  if (at < VISIBLE_START && !a.slice(0, at).includes("\n")) return [];
  const start = Math.max(at - BEFORE, 0);
  const quote = (text: string): string =>
    JSON.stringify(
      `${start > 0 ? "…" : ""}${text.slice(start, at + AFTER).toWellFormed()}${text.length > at + AFTER ? "…" : ""}`,
    );
  return [`First difference: A has ${quote(a)}, B has ${quote(b)}.`];
}
