// Counts tokens as OpenAI's current models do (`o200k_base`). Other models differ by a little.

/**
 * The tokenizer's time is quadratic in the length of an unbroken word, so long text is counted in
 * slices of this many characters.
 */
const SLICE = 2000;

type Count = (text: string) => number;

let loading: Promise<Count> | undefined;

/**
 * Loads the exact token counter. Its vocabulary takes a moment to load, so use it only when an
 * estimate won't do.
 */
export function tokenizer(): Promise<Count> {
  loading ??= import("gpt-tokenizer/encoding/o200k_base").then(({ countTokens }) => {
    // A marker such as `<|endoftext|>` is counted as ordinary text. By default it would throw.
    const options = { disallowedSpecial: new Set<string>() };
    return (text) => countTokens(text, options);
  });
  return loading;
}

let slicing: Promise<Count> | undefined;

/**
 * Loads a token counter for budgets. It is nearly exact, and its time is linear in the text's
 * length.
 */
export function budgetCounter(): Promise<Count> {
  slicing ??= tokenizer().then((count) => (text) => {
    let total = 0;
    for (let start = 0; start < text.length; start += SLICE)
      total += count(text.slice(start, start + SLICE));
    return total;
  });
  return slicing;
}

/**
 * An upper bound on a text's tokens: its bytes. Most texts fit their budget by this alone, with no
 * need for the tokenizer.
 */
export function atMostTokens(text: string): number {
  return Buffer.byteLength(text);
}

/** The longest start of a text that is within a number of tokens, to the nearest hundred characters. */
export async function firstTokens(text: string, tokens: number, counter?: Count): Promise<string> {
  if (atMostTokens(text) <= tokens) return text;
  const count = counter ?? (await tokenizer());
  let end = 0;
  for (let left = tokens; end < text.length; end += 100) {
    left -= count(text.slice(end, end + 100));
    if (left < 0) break;
  }
  return text.slice(0, end).toWellFormed();
}
