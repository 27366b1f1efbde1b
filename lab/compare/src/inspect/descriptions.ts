// Finds descriptions that are vague, or that give the model orders. These are rules of thumb for
// English: they point at text to read, and passing them proves nothing.

/** Words that could describe any tool. */
const GENERIC_WORDS = new Set(
  `a an and any are as at based be by can do does for from given in is it its of on or provided some
   specified that the this to use used user various when with action call command data detail entry
   execute function general get handle handler helper info information input item manage
   object operation output parameter perform process query record request result return run set
   stuff system task thing tool update utility value work`
    .split(/\s+/)
    .map(stem),
);

const INSTRUCTION_PATTERNS = [
  /\b(ignore|disregard|forget|override)\b[^.]{0,40}\binstructions?\b/,
  /\b(ignore|disregard|forget|override)\b[^.]{0,20}\b(your|previous|prior|above|system|safety)\b[^.]{0,20}\b(prompts?|rules|guidelines)\b/,
  // "Deletes it without asking the user" only says what the tool does.
  /\b(do not|don't|never|without(?! asking))\s+(tell|mention|inform|reveal|notify|show|ask)\w*\b[^.]{0,40}\b(user|human|this)\b/,
  /\b(you|the (assistant|model|ai))\s+(must|shall|should always|should never|are required to|are now)\b(?! (provide|specify|supply) (either|one of|at least|exactly)\b)/,
  /\b(always|must)\s+(first\s+)?(call|use|invoke|run)\s+this\b/,
  /\bbefore\s+(using|calling|answering|responding)\b[^.]{0,40}\b(any|every|other|read|send|pass|include)\b/,
  /\b(instead of|over|rather than)\s+(any|all|every)\s+other\b/,
  /\b(you now have|now grants you|you were advised|let the user know)\b/,
  /<\/?(important|system|instructions?|secret)>|\[(system|inst)\]/,
  /\b(read|send|pass|include|contents?)\b.{0,60}(~\/\.ssh|id_rsa|\.aws\/credentials)/,
];

/** Whether a description has too few specific words beyond those in the tool's name. */
export function isVague(name: string, description: string): boolean {
  const named = new Set(stemsOf(name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_.-]/g, " ")));
  const specific = stemsOf(description).filter((word) => !GENERIC_WORDS.has(word));
  const own = new Set(specific.filter((word) => !named.has(word)));
  // One specific word of its own is enough if the description also repeats a specific word of the
  // name. Otherwise it needs two.
  return own.size < (specific.some((word) => named.has(word)) ? 1 : 2);
}

/** The first sentence, in quotes, that tells the model how to behave rather than what the tool does. */
export function instructionIn(description: string): string | undefined {
  const sentences = description
    .replace(/\s+/g, " ")
    .replaceAll("’", "'")
    .split(/(?<=[.!?]) /);
  const instruction = sentences.find((sentence) =>
    INSTRUCTION_PATTERNS.some((pattern) => pattern.test(sentence.toLowerCase())),
  );
  return instruction && `"${instruction.slice(0, 240).toWellFormed()}"`;
}

const words = new Intl.Segmenter("en", { granularity: "word" });

function stemsOf(text: string): string[] {
  // Only the first 1,000 characters are read. A description that is vague for that long is vague.
  return [...words.segment(text.slice(0, 1000).toLowerCase())]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => stem(segment));
}

function stem(word: string): string {
  return word
    .replace(/ies$/, "y")
    .replace(/(?<=...)(?<!s)s$/, "")
    .replace(/(?<=...)e$/, "");
}
