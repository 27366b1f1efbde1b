import { ROOT } from "./servers.ts";

/** The fenced blocks of one language in a page of the manual. */
export function codeBlocks(page: string, language: string): string[] {
  const blocks = page.matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "gms"));
  return Array.from(blocks, ([, code = ""]) => code);
}

/** A README's placeholder path, as a reader would fill it in. */
export function inThisClone(word: string): string {
  return word.replace("/path/to/larkspur", () => ROOT);
}
