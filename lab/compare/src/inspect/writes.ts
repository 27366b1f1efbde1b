// Tells from its English verbs whether a tool changes something.

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

/** Verbs such as "order", "open" and "run" are left out: names use them as often for reading. */
const WRITES = words(
  `activate add append apply approve archive assign ban book buy cancel charge clear close commit
   create deactivate delete deploy destroy disable drop edit enable erase grant insert install invite
   kill lock mark merge modify move overwrite patch pay post publish purge push put reboot refund
   register reject remove rename reopen replace reserve reset restart restore revert revoke save sell
   send set stop submit subscribe terminate toggle transfer truncate unassign uninstall unlock
   unsubscribe update upload upsert wipe write`,
);

const READS = words(
  `browse calculate can check compare compute count describe details diff estimate explain fetch
   find get has history info inspect is list log lookup preview query read retrieve return search
   show status summarize validate verify view`,
);

/** The verb that says that a tool changes something, if its name or description has one. */
export function writingVerb(name: string, description = ""): string | undefined {
  const parts = name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
  const opening = /^\W*([a-z]+)/.exec(description.toLowerCase())?.[1] ?? "";
  const forms = [opening, opening.replace(/s$/, ""), opening.replace(/es$/, "")];
  const described = forms.find((form) => WRITES.has(form));

  const verb = parts.find((part) => WRITES.has(part) || READS.has(part)) ?? described;
  if (!verb || !WRITES.has(verb)) return undefined;
  if (verb === "add" && /\b(numbers|integers|sum)\b/i.test(description)) return undefined;
  // In `book_search` and `add_to_list` either word could be the verb, so the description decides.
  if (parts.some((part) => READS.has(part))) return described && verb;
  // These are nouns too, as in `book_reviews`. A description that opens by reading settles it.
  const isNoun = /^(archive|book|charge|commit|lock|patch|post|refund|transfer)$/.test(verb);
  return isNoun && forms.some((form) => READS.has(form)) ? undefined : verb;
}
