// Tool calling for a model whose template has no place for tools. A small model that is shown all
// the tools calls one whatever is asked, and never stops. So it is led through one step at a time:
// choose a tool or none, fill in that tool's arguments, and answer from the result with no tool in
// sight.

import { canonicalJson } from "@larkspur/platform/json";
import { requiredOf } from "@larkspur/platform/json-schema";
import type { Engine, Prompt } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import {
  alternating,
  callsIn,
  forAnswer,
  forCall,
  splitTask,
  turnStart,
  withoutEarlierAnswers,
} from "./guided-prompts.ts";
import { BLANK_LINE, Likelihood, type Ranking } from "./likelihood.ts";
import { OPENING, Prose } from "./prose.ts";
import type { Call, Steps, ToolStrategy } from "./reply.ts";
import type { ChatTemplate, Conversation, TemplateMessage } from "./template.ts";

// Thresholds on scores, in nats. `likelihood.ts` explains a tool's lead and its fit. They were
// chosen on the tuning halves of `npm run bench:local`.
const EVIDENCE = {
  /** A tool whose lead is less than this is not considered. */
  lead: 1.5,
  /**
   * The evidence that a call needs: its tool's lead, plus its fit, less the surprisal (negative log
   * probability) of its arguments.
   */
  toAct: 3,
  /**
   * The evidence that a read-only call needs. A needless look-up costs only time, but a missed one
   * makes the model invent an answer.
   */
  toRead: 0,
  /** With a lead of this much, the tool's fit is not checked. */
  ample: 12,
  /** Free text is never certain, so surprisal counts only up to this. */
  surprisal: 4,
  /** A bonus for the read-only tool that was just used, or for a text that was just attached. */
  recent: 4,
};

/** After this many calls in a turn, the model must answer. */
const MAX_CALLS = 4;

/**
 * Lengths in characters. A short result is used whole, and a short paragraph is joined to the next.
 */
const SHORT_RESULT = 600;
const SHORT_PARAGRAPH = 100;
const MAX_ABILITIES = 20;

/**
 * The first words of an answer from a passage. Without them, a small model opens with "Yes" before
 * it has looked at the passage.
 */
const LEAD_IN = "It says that";

/** One reply's request, and the ways to run the model for it. */
interface ReplyContext {
  messages: TemplateMessage[];
  steps: Steps;
  likelihood: Likelihood;
}

export class GuidedStrategy implements ToolStrategy {
  readonly #engine: Engine;
  readonly #template: ChatTemplate;
  readonly #takesSystem: boolean;

  constructor(engine: Engine, template: ChatTemplate) {
    this.#engine = engine;
    this.#template = template;
    const messages: TemplateMessage[] = [
      { role: "system", content: "A probe" },
      { role: "user", content: "Go" },
    ];
    this.#takesSystem = template.writes({ messages }, ["A probe"]);
  }

  conversation(messages: TemplateMessage[], tools: ToolDefinition[]): Conversation {
    const size = (tool: ToolDefinition): number => JSON.stringify(tool).length;
    const largest = tools.toSorted((a, b) => size(b) - size(a)).slice(0, 1);
    const shown = tools.length > 0 ? forCall(messages, largest) : forAnswer(messages);
    return { messages: alternating(shown, this.#takesSystem) };
  }

  async reply(
    messages: TemplateMessage[],
    tools: ToolDefinition[],
    steps: Steps,
  ): ReturnType<ToolStrategy["reply"]> {
    const turn = messages.slice(turnStart(messages));
    const request = turn[0] ? splitTask(turn[0]).task : "";
    const likelihood = new Likelihood(this.#engine, this.#template, request, steps.listener);
    const context = { messages, steps, likelihood };

    const made = callsIn(turn);
    const [result] = made.length > 0 ? turn.slice(-1) : [];
    const attachment = messages.findLast(({ hasAttachment }) => hasAttachment);
    const attached = attachment && splitTask(attachment).attached;
    // A result that lists tools has not answered the request, so the choice is made again among those.
    const choices = result
      ? tools.filter(({ name }) => made.length === 1 && result.content.includes(`\n${name}: `))
      : tools;
    const ranking =
      request && choices.length > 0 ? await likelihood.ofJobs(choices, attached) : undefined;
    if (ranking && attachment === turn[0]) ranking.attachedLead += EVIDENCE.recent;

    const wanted = ranking
      ? await this.#firstCalls(context, ranking)
      : await this.#furtherCall(context, tools);
    const known = new Set(made.map((call) => canonicalJson(call)));
    const calls = wanted.filter((call) => known.size < known.add(canonicalJson(call)).size);
    if (calls.length > 0) return { text: "", calls };

    const passage = await passageFor(
      likelihood,
      result,
      (ranking ? ranking.attachedLead > 0 : attachment === turn[0]) ? attached : undefined,
    );
    if (passage) {
      const focus = `The part that matters most:\n${passage}`;
      return this.#answer(
        { ...context, messages: withoutEarlierAnswers(messages) },
        focus,
        LEAD_IN,
      );
    }
    return this.#answer(context, ranking?.isAboutAssistant ? abilities(tools) : undefined);
  }

  async #firstCalls(context: ReplyContext, { candidates, attachedLead }: Ranking): Promise<Call[]> {
    const before = context.messages.slice(0, turnStart(context.messages));
    const [justUsed] = callsIn(before.slice(turnStart(before)));
    const merit = ({ tool, lead }: Ranking["candidates"][number]): number =>
      lead + (tool.readOnly && tool.name === justUsed?.name ? EVIDENCE.recent : 0);
    const { tool, lead } = candidates.reduce((best, next) =>
      merit(next) > merit(best) ? next : best,
    );
    if (lead < Math.max(EVIDENCE.lead, attachedLead)) return [];

    const needed = tool.readOnly ? EVIDENCE.toRead : EVIDENCE.toAct;
    const evidence = lead + (lead < EVIDENCE.ample ? await context.likelihood.fit(tool) : 0);
    if (evidence < needed) return [];
    // Arguments that the request does not give have to be made up, and the model is unsure of those.
    const { calls, surprisal } = await this.#generateCalls(context, tool, MAX_CALLS);
    if (evidence - Math.min(surprisal, EVIDENCE.surprisal) < needed) return [];
    return surprisal > (calls.length * EVIDENCE.surprisal) / 2 ? calls.slice(0, 1) : calls;
  }

  /**
   * A small model can't tell whether it has enough, so it is not asked. It may try a failed call
   * again, or look up something from the result with a tool that the description names. The user
   * asked for neither, so only a read-only tool will do.
   */
  async #furtherCall(context: ReplyContext, tools: ToolDefinition[]): Promise<Call[]> {
    const { messages } = context;
    const made = callsIn(messages.slice(turnStart(messages)));
    const used = tools.find(({ name }) => name === made.at(-1)?.name);
    const result = messages.at(-1);
    const isNew = (tool: ToolDefinition): boolean => !made.some(({ name }) => name === tool.name);
    if (!used || !result || made.length >= MAX_CALLS) return [];

    if (result.isError) {
      const isRetried = made.at(-2)?.name === used.name;
      return used.readOnly && !isRetried ? (await this.#generateCalls(context, used, 1)).calls : [];
    }
    const named = used.description?.split(/[^\w-]+/) ?? [];
    const next = tools.find(
      (tool) =>
        tool.readOnly &&
        named.includes(tool.name) &&
        isNew(tool) &&
        requiredOf(tool.parameters).length > 0,
    );
    if (!next) return [];
    const { calls } = await this.#generateCalls(context, next, 1);
    const isFromResult = (value: unknown): boolean =>
      typeof value === "string" &&
      value !== "" &&
      result.content.toLowerCase().includes(value.toLowerCase());
    return calls.filter((call) => Object.values(call.arguments).some(isFromResult));
  }

  async #generateCalls(
    { messages, steps }: ReplyContext,
    tool: ToolDefinition,
    most: number,
  ): Promise<{ calls: Call[]; surprisal: number }> {
    const prompt = this.#prompt(messages, (each) => forCall(each, [tool]), `${OPENING}[`);
    const root = `call ${'(", " call)? '.repeat(most - 1)}"]"`;
    const { text, cutShort, logProbability } = await steps.generateCalls(
      prompt,
      root,
      [tool],
      true,
    );
    // A tool must never run on half a call.
    return { calls: cutShort ? [] : JSON.parse(`[${text}`), surprisal: -logProbability };
  }

  async #answer(
    { messages, steps }: ReplyContext,
    focus?: string,
    leadIn = "",
  ): ReturnType<ToolStrategy["reply"]> {
    const prose = new Prose(steps.listener.onText, false);
    let unsaid = leadIn;
    await steps.generate(
      this.#prompt(messages, (each) => forAnswer(each, focus), leadIn),
      {
        onText: (piece) => {
          prose.add(unsaid + piece);
          unsaid = "";
          return false;
        },
      },
    );
    return { text: prose.finish(), calls: [] };
  }

  #prompt(
    messages: TemplateMessage[],
    arrange: (messages: TemplateMessage[]) => TemplateMessage[],
    start: string,
  ): Prompt {
    return this.#template.prompt(
      messages,
      (each) => ({ messages: alternating(arrange(each), this.#takesSystem) }),
      start,
    );
  }
}

/** The part of a long result, or else of an attached text, that the answer should come from. */
async function passageFor(
  likelihood: Likelihood,
  result?: TemplateMessage,
  attached?: string,
): Promise<string | undefined> {
  if (result) {
    const isLong = !result.isError && result.content.length > SHORT_RESULT;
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
