// Each kind of finding: what is wrong, why that matters, and how to fix it. The most serious come
// first.

export const RULE_NAMES = [
  ...["error-as-success", "gives-orders", "hidden-text", "unpinned-package", "stdout-noise"],
  ...["rejected-name", "rejected-schema", "missing-description", "vague-description"],
  ...["untyped-arguments", "too-many-tools", "no-output-schema"],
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
  "vague-description": [
    "The description is vague",
    "The model chooses by descriptions, so it will call the wrong tool, or none.",
    "Name what the tool acts on, what it returns and when to use it.",
  ],
  "untyped-arguments": [
    "Arguments have no type",
    "The model must guess their shape, and a wrong guess reaches your code.",
    "Give each a type, and an enum or bounds where they apply.",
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

export function finding(rule: Rule, server: string, tool?: string, detail?: string): Finding {
  const [problem, why, fix] = RULES[rule];
  const message = `${problem}${detail ? ` (${detail})` : ""}. ${why} ${fix}`;
  return { rule, server, tool, message, problem, detail, why, fix };
}
