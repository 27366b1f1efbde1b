// The files that a line names with `@`.
import { existsSync } from "node:fs";
import { userPath } from "@larkspur/platform/folders";

/**
 * Matches `@PATH` or `@"PATH"`. The limit of 4,096 keeps quotes that never close from taking
 * quadratic time.
 */
const MENTION = /(?<=^|[\s([（「])@(?:["“]([^"”\n]{1,4096})["”]|((?:\\ |\S)+))/g;
/** The punctuation that may follow a path in a sentence. */
const TRAILING = /(['’]s)?[,.;:!?)\]）」。、，！？]{0,3}$/;

export function hasMention(text: string): boolean {
  return text.match(MENTION) !== null;
}

/**
 * The files that a line names. A word that was pasted, or that names no file (such as someone's
 * handle), is only text.
 */
export function mentionsIn(
  line: string,
  wasPasted: (word: string) => boolean,
): { paths: string[]; notes: string[] } {
  const isCommand = /^\s*\/[a-z]+(\s|$)/i.test(line);
  const [paths, notes] = [new Set<string>(), new Set<string>()];
  for (const [word, quoted, bare = ""] of line.matchAll(MENTION)) {
    const shortest = quoted ?? bare.replace(TRAILING, "");
    const path = (quoted ? [quoted] : [bare, shortest])
      .map((form) => form.replaceAll("\\ ", " "))
      .find((form) => form && existsSync(userPath(form)));
    const isPasted = wasPasted(quoted ? word : `@${shortest}`);

    if (path && isCommand) notes.add(`${path} is not attached: a command takes no files.`);
    else if (path && isPasted) notes.add(`${path} is not attached, since its name was pasted.`);
    else if (path) paths.add(path);
    else if (!isPasted && !isCommand && /\.\w+$/.test(shortest))
      notes.add(`Nothing is attached for ${word}: there is no such file.`);
  }
  return { paths: [...paths], notes: [...notes] };
}
