// Cuts a long section into passages.
//
// Filling each passage to the limit would let one added sentence move every later cut, and so change
// every later id. This is content-defined chunking: a stretch that is too long is cut after its
// longest piece, and then each side in the same way. An edit can move only the cuts near it.
import { crc32 } from "node:zlib";

export const MAX_CHUNK_CHARACTERS = 2000;

// Where to cut, best first: after a paragraph, a list item or table row, a sentence, a word.
export const BREAKS = [
  /(?<=\n\n)(?!\n)/,
  /(?<=\n)(?= {0,8}(?:[-*+] |\d{1,3}[.)] |\|))/,
  /(?<=[.!?]\s|[。！？])/,
  /(?<=\s)(?=\S)/,
];

interface Piece {
  text: string;
  /** Its length, with a fraction from its content to settle ties. */
  weight: number;
}

/** Passages within the limit which, joined, are the text again. */
export function splitText(
  text: string,
  breaks: RegExp[] = BREAKS,
  limit: number = MAX_CHUNK_CHARACTERS,
): string[] {
  if (text.length <= limit) return [text];
  const [best, ...finer] = breaks;
  // With no breaks at all, at half the limit, as one character may take two UTF-16 units.
  if (!best) return text.match(new RegExp(`.{1,${limit >> 1}}`, "gsu")) ?? [];

  const pieces = text
    .split(best)
    .map((text) => ({ text, weight: text.length + crc32(text) / 2 ** 32 }));
  const passages: string[] = [];
  const stack = [pieces];
  for (let stretch = stack.pop(); stretch; stretch = stack.pop()) {
    const length = stretch.reduce((sum, piece) => sum + piece.text.length, 0);
    if (length > limit && stretch.length > 1) {
      const cut = bestCut(stretch);
      stack.push(stretch.slice(cut), stretch.slice(0, cut));
    } else {
      for (const passage of splitText(stretch.map((piece) => piece.text).join(""), finer, limit)) {
        passages.push(passage);
      }
    }
  }
  return passages;
}

/** The place after the heaviest piece but the last. Among identical pieces, the middle one. */
function bestCut(pieces: Piece[]): number {
  const candidates = pieces.slice(0, -1);
  const heaviest = candidates.reduce((most, { weight }) => Math.max(most, weight), 0);
  const cuts = candidates.flatMap(({ weight }, i) => (weight === heaviest ? i + 1 : []));
  return cuts[Math.floor(cuts.length / 2)] ?? 1;
}
