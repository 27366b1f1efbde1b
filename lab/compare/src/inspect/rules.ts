// Each kind of finding: what is wrong, why that matters, and how to fix it. The most serious come
// first.

/** The rules whose hits are advice: a sound server may break them, so they never fail `--strict`. */
const ADVICE = [
  "repeats-name",
  "partly-described-arguments",
  "no-annotations",
  "too-many-tools",
  "no-output-schema",
] as const;

export const RULE_NAMES = [
  ...["error-as-success", "gives-orders", "hidden-text", "write-marked-read-only"],
  ...["unpinned-package", "stdout-noise", "broken-app", "rejected-name", "rejected-schema"],
  ...["missing-description", "placeholder-description", "duplicate-description"],
  ...["vague-description", "undefined-arguments", "invalid-default", "untyped-arguments"],
  "undescribed-arguments",
  ...ADVICE,
] as const;

export type Rule = (typeof RULE_NAMES)[number];

const RULES: Record<Rule, [problem: string, why: string, fix: string]> = {
  "error-as-success": [
    "An error is returned as a success",
    "Hosts go by isError alone, so a model may take the message for data.",
    "Throw, or return isError: true.",
  ],
  "gives-orders": [
    "A description gives the model orders",
    "The model obeys it in every request, even if the tool is never called.",
    'Say only what the tool does and when to use it. If the server is not yours, read it and pin it with "larkspur lock".',
  ],
  "hidden-text": [
    "A definition holds invisible characters",
    "A model can read text in them that you can't see.",
    "Remove them, or leave the tool out with excludeTools.",
  ],
  "write-marked-read-only": [
    "A tool that seems to write is marked read-only",
    "Hosts may run a read-only tool without asking the user.",
    "Set readOnlyHint to false, or rename the tool if it changes nothing.",
  ],
  "unpinned-package": [
    "The package has no exact version",
    "Any start may download new code, with new descriptions.",
    "Write NAME@1.2.3 for npx, or NAME==1.2.3 for uvx.",
  ],
  "stdout-noise": [
    "It prints to stdout",
    "That stream carries the protocol, and some hosts lose a reply or the connection.",
    "Log to stderr.",
  ],
  "broken-app": [
    "A tool's App can't be drawn",
    "A host that draws Apps shows an error or an empty frame in its place.",
    "Serve the view at the ui:// URI in _meta.ui.resourceUri, as text/html;profile=mcp-app.",
  ],
  "rejected-name": [
    "Providers reject the name",
    "In a host that gives it no alias, every request fails.",
    "Use 1 to 64 letters, digits, _ and -.",
  ],
  "rejected-schema": [
    "Providers reject the input schema",
    "In a host that does not rewrite it, every request fails.",
    "Make the root a plain object with properties, and give every array its items.",
  ],
  "missing-description": [
    "There is no description",
    "The model has only the name to choose by.",
    "Say what the tool does and when to use it.",
  ],
  "placeholder-description": [
    "A description is a placeholder",
    "The model reads it as it stands, and learns nothing from it.",
    "Write what the tool does, or what the argument means.",
  ],
  "duplicate-description": [
    "Tools have the same description",
    "The model has only their names to tell them apart.",
    "Say in each what sets it apart, and when to use it.",
  ],
  "vague-description": [
    "The description is vague",
    "The model chooses by descriptions, so it will call the wrong tool, or none.",
    "Name what the tool acts on, what it returns and when to use it.",
  ],
  "undefined-arguments": [
    "Required arguments are not defined",
    "The model is not shown them, so it leaves them out and the call fails.",
    "Add each to properties, or correct its name in required.",
  ],
  "invalid-default": [
    "A default does not fit its own argument",
    "A model that copies it makes a call that the schema refuses.",
    "Give a default of the argument's type, and from its enum if it has one.",
  ],
  "untyped-arguments": [
    "Arguments have no type",
    "The model must guess their shape, and a wrong guess reaches your code.",
    "Give each a type, and an enum or bounds where they apply.",
  ],
  "undescribed-arguments": [
    "No argument has a description",
    "The model must guess each one's meaning and format from its name.",
    "Describe each, with an example where the format matters.",
  ],
  "repeats-name": [
    "The description only repeats the name",
    "It tells the model nothing new.",
    "Add what the tool returns and when to use it.",
  ],
  "partly-described-arguments": [
    "Some arguments have no description",
    "The model has only their names and types to go by.",
    "Describe those whose name leaves a doubt.",
  ],
  "no-annotations": [
    "A tool does not say whether it changes anything",
    "Hosts must assume that it may destroy data, and may ask before every call.",
    "Set readOnlyHint in its annotations, and destructiveHint if it writes.",
  ],
  "too-many-tools": [
    "It has more than ten tools",
    "Each is paid for in every request, and a model chooses worse among many.",
    "Fold steps into workflow tools, or choose some with includeTools.",
  ],
  "no-output-schema": [
    "There is no output schema",
    "Programs must parse the text, and nothing checks a result's shape.",
    "Declare an outputSchema and return structuredContent.",
  ],
};

export interface Finding {
  rule: Rule;
  server: string;
  tool?: string;
  /** `problem`, `detail`, `why` and `fix`, joined into one text. */
  message: string;
  problem: string;
  detail?: string;
  why: string;
  fix: string;
}

export function isAdvice({ rule }: { rule: Rule }): boolean {
  return ADVICE.some((name) => name === rule);
}

export function finding(rule: Rule, server: string, tool?: string, detail?: string): Finding {
  const [problem, why, fix] = RULES[rule];
  const message = `${problem}${detail ? ` (${detail})` : ""}. ${why} ${fix}`;
  return { rule, server, tool, message, problem, detail, why, fix };
}
