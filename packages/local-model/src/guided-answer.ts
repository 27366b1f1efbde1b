// Chooses what a guided model answers from, and the words that it must begin with.
import type { ToolDefinition } from "./grammar.ts";
import { withoutEarlierAnswers } from "./guided-prompts.ts";
import { BLANK_LINE, type Likelihood, oneLine } from "./likelihood.ts";
import type { Plan } from "./planner.ts";
import type { Call } from "./reply.ts";
import type { TemplateMessage } from "./template.ts";
import { currentTurn, earlierTurns } from "./turn.ts";

/**
 * Lengths in characters. A short result is used whole, and a short paragraph is joined to the next.
 */
export const SHORT_RESULT = 600;
const SHORT_PARAGRAPH = 100;
const SHORT_QUOTE = 200;
const MAX_ABILITIES = 20;

/** The first words of an answer. Each comment gives what a small model does without them. */
const LEAD_INS = {
  /** It opens with "Yes" before it has looked at the text. */
  text: "It says that",
  /** It gives the error's own words as the whole answer. */
  failure: "Sorry, I couldn't",
};

interface Brief {
  messages: TemplateMessage[];
  /** The text from which the last request should be answered. */
  focus?: string;
  leadIn?: string;
}

/**
 * The answer after a change, which quotes the tool. A small model would say that all of the request
 * was done, even after a result such as "Cancelled. Nothing was saved."
 */
export function reportOfChange(messages: TemplateMessage[], plan?: Plan): string | undefined {
  const { made, results, hasFailed } = currentTurn(messages);
  const name = made.at(-1)?.name;
  if (hasFailed || !plan?.tasks.some(({ tool, isChange }) => isChange && tool.name === name))
    return undefined;
  const quotes = results.map(({ content }) => {
    const line = oneLine(content);
    return line.length > SHORT_QUOTE
      ? `"${line.slice(0, SHORT_QUOTE).toWellFormed()}…"`
      : `"${line}"`;
  });
  return `I called ${name}, and it answered ${quotes.join(" and ")}.`;
}

export async function briefFor(
  messages: TemplateMessage[],
  tools: ToolDefinition[],
  likelihood: Likelihood,
  plan?: Plan,
): Promise<Brief> {
  const { made, results, hasFailed, attached } = currentTurn(messages);
  const alone = withoutEarlierAnswers(messages);
  if (hasFailed) return { messages: alone, leadIn: LEAD_INS.failure };

  const passage = await passageFor(
    likelihood,
    results.at(-1),
    (plan?.isAboutAttachment ?? attached?.isNew) ? attached?.text : undefined,
  );
  if (passage) {
    const focus = `The part that matters most:\n${passage}`;
    return { messages: alone, focus, leadIn: LEAD_INS.text };
  }
  if (results.length === 0)
    return { messages, focus: plan?.isAboutAssistant ? abilities(tools) : undefined };

  // After a failure or a change, the model would say the same of this turn.
  const before = currentTurn(earlierTurns(messages));
  const isLookUp = (call: Call): boolean =>
    tools.some(({ name, readOnly }) => name === call.name && readOnly);
  if (before.hasFailed || !before.made.every(isLookUp))
    return { messages: alone, leadIn: LEAD_INS.text };
  // With several results in sight, it would answer vaguely, or copy its last answer.
  const needsLeadIn = made.length > 1 || before.made.length > 0;
  return { messages, leadIn: needsLeadIn ? LEAD_INS.text : undefined };
}

/** The part of a long result, or else of an attached text, that the answer should come from. */
async function passageFor(
  likelihood: Likelihood,
  result?: TemplateMessage,
  attached?: string,
): Promise<string | undefined> {
  if (result) {
    const isLong = result.content.length > SHORT_RESULT;
    return isLong
      ? likelihood.bestPassage(result.content.split(BLANK_LINE), SHORT_PARAGRAPH)
      : undefined;
  }
  return (
    attached &&
    likelihood.bestPassage(attached.split(BLANK_LINE.test(attached) ? BLANK_LINE : "\n"), 0)
  );
}

/**
 * Lists what the tools can do. The answer is written with no tools in sight, so "What can you do?"
 * needs this list.
 */
function abilities(tools: ToolDefinition[]): string {
  const lines = tools.slice(0, MAX_ABILITIES).map(({ name, description = "" }) => {
    const [sentence] = description.slice(0, 100).split(/(?<=\.)\s/);
    return `- ${sentence || name}`;
  });
  return `What you can do for me:\n${lines.join("\n")}`;
}
