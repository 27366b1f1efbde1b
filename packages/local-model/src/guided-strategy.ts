// Tool calling for a model whose template has no place for tools. A small model that is shown all
// the tools calls one whatever is asked, and never stops. So it is led through one step at a time:
// choose a tool or none, fill in that tool's arguments, and answer from the result with no tool in
// sight. A message that gives two tasks is taken as two turns.

import { canonicalJson } from "@larkspur/platform/json";
import type { Engine, Generation, Prompt } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import { briefFor, reportOfChange, SHORT_RESULT } from "./guided-answer.ts";
import { trustedCalls, withoutGuesses } from "./guided-calls.ts";
import { furtherStep } from "./guided-further.ts";
import { alternating, forAnswer, forCall, forSecondTask, takesDate } from "./guided-prompts.ts";
import { Intent } from "./intent.ts";
import { BLANK_LINE, Likelihood } from "./likelihood.ts";
import { withNamedDay } from "./named-day.ts";
import { type Plan, Planner, type Task } from "./planner.ts";
import { OPENING, Prose } from "./prose.ts";
import type { Call, Steps, ToolStrategy } from "./reply.ts";
import type { ChatTemplate, Conversation, TemplateMessage } from "./template.ts";
import {
  asTwoTurns,
  currentTurn,
  earlierTurns,
  foundTools,
  withoutFailedFollowUps,
} from "./turn.ts";

/** After this many calls for a task, the model must answer. */
const MAX_CALLS = 4;

/** The answer when a change may be expected and none was made. The model would say that it was. */
const UNCHANGED = "I haven't changed anything. If you want a change, tell me exactly what to do.";

/** One reply's request, and the ways to run the model for it. */
interface ReplyContext {
  messages: TemplateMessage[];
  tools: ToolDefinition[];
  steps: Steps;
  intent: Intent;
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
    const intent = new Intent(this.#engine, this.#template, steps.listener.signal);
    const context = { messages, tools, steps, intent };
    // A search for tools has not answered the request, so the choice is made again among those.
    const found = foundTools(messages, tools);
    // The plan is made again after each result. The engine remembers its scores, so that is quick.
    const plan = await this.#plan(context, found ?? tools);
    const { made, attached } = currentTurn(messages);
    if (made.length > 0 && !found) return this.#afterResult(context, plan);

    // With the whole message in sight, the model would also look up where the result is to go.
    const [first, second] = plan?.tasks ?? [];
    const isSplit = first && !first.isChange && second?.isChange && !found && !attached?.isNew;
    const shown = isSplit ? asTwoTurns(messages, first.text, second.text) : messages;
    const calls = await this.#callsFor({ ...context, messages: shown }, first);
    if (calls.length > 0) return { text: "", calls };
    const text = plan?.expectsChange ? say(steps, UNCHANGED) : await this.#answer(context, plan);
    return { text, calls };
  }

  async #plan(context: ReplyContext, tools: ToolDefinition[]): Promise<Plan | undefined> {
    const { request, attached } = currentTurn(context.messages);
    if (!request || tools.length === 0) return undefined;
    const { made } = currentTurn(earlierTurns(context.messages));
    return new Planner(this.#likelihood(context), context.intent, made).plan(tools, attached);
  }

  #likelihood({ messages, steps }: ReplyContext): Likelihood {
    const { request } = currentTurn(messages);
    return new Likelihood(this.#engine, this.#template, request, steps.listener);
  }

  /** Follows up a result or answers from it, and then begins any second task. */
  async #afterResult(context: ReplyContext, plan?: Plan): ReturnType<ToolStrategy["reply"]> {
    const [first, second] = plan?.tasks ?? [];
    const messages =
      first && second ? asTwoTurns(context.messages, first.text, second.text) : context.messages;
    const further = await this.#furtherCall({ ...context, messages });
    if (further.length > 0) return { text: "", calls: further };
    const shown = withoutFailedFollowUps(messages, context.tools);
    const text = await this.#answer({ ...context, messages: shown }, plan);

    if (plan?.expectsChange && !plan.tasks.some(({ isChange }) => isChange))
      return { text: text + say(context.steps, `\n\n${UNCHANGED}`), calls: [] };

    const { made } = currentTurn(context.messages);
    const wasCalled = ({ tool }: Task): boolean => made.some(({ name }) => name === tool.name);
    const { results, hasFailed } = currentTurn(shown);
    // The second task may need the first one's result, so it is not tried after a failure.
    if (!first || !second || !wasCalled(first) || wasCalled(second) || hasFailed)
      return { text, calls: [] };

    // In a result that is long or has several parts, the model would take a heading for the text.
    const found = results.map(({ content }) => content).join("\n");
    const isPlain = found.length <= SHORT_RESULT && !BLANK_LINE.test(found.trim());
    const asked: TemplateMessage[] =
      second.isChange && !first.isChange
        ? forSecondTask(messages, isPlain ? found : text, second.text)
        : [...shown, { role: "assistant", content: text }, { role: "user", content: second.text }];
    const calls = await this.#callsFor({ ...context, messages: asked }, second);
    const undone = calls.length === 0 ? `\n\nI haven't done this part: ${second.text}` : "";
    return { text: text + (undone && say(context.steps, undone)), calls };
  }

  async #callsFor(context: ReplyContext, task?: Task): Promise<Call[]> {
    if (!task || task.evidence < 0) return [];
    const generation = await this.#generateCalls(context, task.tool, MAX_CALLS);
    const calls = await trustedCalls(generation, task, context.intent, context.messages);
    return withoutRepeats(calls, context.messages);
  }

  async #furtherCall(context: ReplyContext): Promise<Call[]> {
    const { messages, tools, intent } = context;
    const next = currentTurn(messages).made.length < MAX_CALLS && furtherStep(messages, tools);
    if (!next) return [];
    const generation = await this.#generateCalls(context, next.tool, 1, next.narrowed);
    const calls = await withoutGuesses(generation, next.tool, intent);
    return withoutRepeats(calls.filter(next.allows), messages);
  }

  /** `narrowed` goes only into the grammar, since the tool in the prompt is cached on disk. */
  async #generateCalls(
    { messages, steps, intent }: ReplyContext,
    tool: ToolDefinition,
    most: number,
    narrowed: ToolDefinition = tool,
  ): Promise<Generation> {
    const dated = takesDate(tool) ? await withNamedDay(messages, intent) : messages;
    const prompt = this.#prompt(dated, (each) => forCall(each, [tool]), `${OPENING}[`);
    return steps.generateCalls(
      prompt,
      `call ${'(", " call)? '.repeat(most - 1)}"]"`,
      [narrowed],
      true,
    );
  }

  async #answer(context: ReplyContext, plan?: Plan): Promise<string> {
    const { tools, steps } = context;
    const report = reportOfChange(context.messages, plan);
    if (report) return say(steps, report);

    const brief = await briefFor(context.messages, tools, this.#likelihood(context), plan);
    const { messages, focus, leadIn = "" } = brief;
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
    return prose.finish();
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

function withoutRepeats(calls: Call[], messages: TemplateMessage[]): Call[] {
  const known = new Set(currentTurn(messages).made.map((call) => canonicalJson(call)));
  return calls.filter((call) => known.size < known.add(canonicalJson(call)).size);
}

function say({ listener }: Steps, text: string): string {
  listener.onText(text);
  return text;
}
