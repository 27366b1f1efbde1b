// JSON can spell any character as an escape, and encoders differ in which they choose. PHP writes
// `/` as `\/`, .NET writes `+` as `\u002B`, and Go writes `&` as `\u0026`. To find a secret in
// every such spelling, a text is decoded and searched, and each match is traced back.

const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** JSON that is quoted inside other JSON is escaped again. This many layers are decoded. */
export const MAX_LAYERS = 3;

export interface Decoding {
  text: string;
  /** Maps ascending indexes in `text` to indexes in the original. */
  toOriginal: (indexes: number[]) => number[];
}

/** A text as it is, and then with each further layer of escapes decoded, for as long as it has any. */
export function decodingsOf(original: string, layers: number = MAX_LAYERS): Decoding[] {
  const asItIs: Decoding = { text: original, toOriginal: (indexes) => indexes };
  if (layers === 0 || !original.includes("\\")) return [asItIs];
  const decoded = original.replace(ESCAPE, (sequence) => JSON.parse(`"${sequence}"`));
  if (decoded.length === original.length) return [asItIs];

  const deeper = decodingsOf(decoded, layers - 1).map(
    ({ text, toOriginal }): Decoding => ({
      text,
      toOriginal: (indexes) => beforeDecoding(original, toOriginal(indexes)),
    }),
  );
  return [asItIs, ...deeper];
}

/** Drops the end of a text if that could be the first part of an escape, such as `\u00`. */
export function withoutPartialEscape(text: string): string {
  return text.replace(/\\{1,8}(u[\da-fA-F]{0,3})?$/, "");
}

function beforeDecoding(original: string, indexes: number[]): number[] {
  const escapes = original.matchAll(ESCAPE);
  let next = escapes.next().value;
  let shift = 0;
  return indexes.map((index) => {
    for (; next && next.index < index + shift; next = escapes.next().value)
      shift += next[0].length - 1;
    return index + shift;
  });
}
