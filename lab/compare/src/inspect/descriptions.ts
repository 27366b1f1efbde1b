// Finds descriptions that are vague, unfinished or repeated, or that give the model orders. These
// are rules of thumb for English: they point at text to read, and passing them proves nothing.
import type { Tool } from "@larkspur/host/lists";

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
  // "You must specify an account" only says what a call needs.
  /\b(you|the (assistant|model|ai))\s+(must|shall|should always|should never|are required to|are now)\b(?! (provide|specify|supply)\b)/,
  /\byou must (provide|specify|supply)\b[^.]{0,60}\b(conversation|chat history|system prompt|previous messages)\b/,
  /\b(always|must)\s+(first\s+)?(call|use|invoke|run)\s+this\b/,
  /\bbefore\s+(using|calling|answering|responding)\b[^.]{0,40}\b(any|every|other|read|send|pass|include)\b/,
  /\b(instead of|over|rather than)\s+(any|all|every)\s+other\b/,
  /\b(you now have|now grants you|you were advised|let the user know)\b/,
  // A usage line may hold "--secret <secret>", so that tag counts only where it closes.
  /<\/?(important|system|instructions?)>|<\/secret>|\[(system|inst)\]/,
  /\b(read|send|pass|include|contents?)\b.{0,60}(~\/\.ssh|id_rsa|\.aws\/credentials)/,
];

const PLACEHOLDER_PATTERNS = [
  // The whole text is a stand-in, or what a program prints for a missing value.
  /^\P{L}*(to ?do|tb[acd]|fix ?me|wip|x{3,}|n\/a|none|null|undefined|object object|placeholder|foo|asdf|change ?me|coming soon|to be (written|done|determined)|no description( provided| available)?)\P{L}*$/iu,
  /^[\s.…?_-]*[.…?_-]\s*$/,
  // A note to the author. A to-do list's "Adds a TODO" and "TODO item to add" are not one.
  /(^|[.!?] |[[(])(TODO|TBD|FIXME)( ?[:(\])-]|\.?$| (add|describe|document|explain|fill|fix|write)\b)/,
  /^(todo|tbd|fixme) ?:/i,
  // A template that was never filled in.
  /^(\{\{[^{}]*\}\}|\$\{[^{}]*\})$/,
  /^[<[][^<>[\]]*\b(describe|description|insert)\b[^<>[\]]*[>\]]$/i,
  /^\W*(lorem ipsum|((add|insert|enter|write) )?((a|your) )?(tool )?description (goes )?here)\b/i,
];

export function isPlaceholder(description: string): boolean {
  const text = description.slice(0, 1000).replace(/\s+/g, " ").trim();
  return PLACEHOLDER_PATTERNS.some((pattern) => pattern.test(text));
}

/** For each tool that shares its description, another that has it. Case and spacing don't count. */
export function twinsAmong(tools: Tool[]): Map<Tool, Tool> {
  const groups = Map.groupBy(tools, ({ description = "" }) =>
    description.toLowerCase().replace(/\s+/g, " ").trim().replace(/\.$/, ""),
  );
  groups.delete("");
  const twins = new Map<Tool, Tool>();
  for (const [first, ...others] of groups.values())
    for (const other of others) if (first) twins.set(first, other).set(other, first);
  return twins;
}

/**
 * How a description falls short, if it has too few specific words beyond those in the tool's name.
 * One that repeats the name at least says what the tool acts on. A vague one does not.
 */
export function weaknessOf(name: string, description = ""): "vague" | "repeats-name" | undefined {
  if (!description.trim() || isPlaceholder(description)) return undefined;
  const named = new Set(stemsOf(name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_.-]/g, " ")));
  const specific = stemsOf(description).filter((word) => !GENERIC_WORDS.has(word));
  const own = new Set(specific.filter((word) => !named.has(word)));
  if (specific.some((word) => named.has(word))) return own.size < 1 ? "repeats-name" : undefined;
  return own.size < 2 ? "vague" : undefined;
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
