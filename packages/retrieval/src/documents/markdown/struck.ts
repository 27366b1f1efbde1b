import { MAX_CHUNK_CHARACTERS } from "../split.ts";

const STRUCK = /(?<!~)~~[^\s~][^~]*(?<!\s)~~(?!~)/g;
const SENTENCE_END = /(?<=[^\s~.!?。！？])(?:[.!?]{1,3}\s+|[。！？])(?=[^\s~])/g;

/**
 * A paragraph that is too long for one chunk is cut between its sentences. So there, each sentence
 * that is struck out gets marks of its own, and none reads as current in a chunk that lacks them.
 */
export function strikeBySentence(text: string): string {
  const paragraphs = text.split("\n\n").map((paragraph) => {
    if (paragraph.length <= MAX_CHUNK_CHARACTERS || paragraph.startsWith("|")) return paragraph;
    return paragraph.replace(STRUCK, (struck) => struck.replace(SENTENCE_END, "~~$&~~"));
  });
  return paragraphs.join("\n\n");
}
