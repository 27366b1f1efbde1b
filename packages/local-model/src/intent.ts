// What a message asks for, whatever its subject. "Did I cancel it?" and "Cancel it" are both likely
// under a tool that cancels, so the tool's score can't tell them apart. Each question here is a list
// of made-up examples that the model continues, so no code looks at the user's words. Answers are
// log odds, in nats.
import { type Engine, type Generation, type Prompt, surprisalOf } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import {
  ACTIONS,
  CHOICES,
  DAYS,
  EFFECTS,
  MANNERS,
  PLACES,
  SETTINGS,
  TASKS,
  TOPICS,
} from "./intent-examples.ts";
import { describe, descriptionOf, shortened, tokenSpans } from "./likelihood.ts";
import type { ChatTemplate } from "./template.ts";

const CHANGES = ["create", "add", "replace", "remove", "send"];

/** How far a manner must lead the others. Appending to a text keeps what it says, so it is taken when in doubt. */
const MANNER_LEAD = { create: 1.5, overwrite: 3 };

/** Past this surprisal, a name may have a word too many, or be the name of something else. */
const NAME_SURPRISAL = 0.7;

export class Intent {
  readonly #engine: Engine;
  readonly #template: ChatTemplate;
  readonly #signal: AbortSignal | undefined;

  constructor(engine: Engine, template: ChatTemplate, signal?: AbortSignal) {
    this.#engine = engine;
    this.#template = template;
    this.#signal = signal;
  }

  /** The odds that a message tells the assistant to change something. */
  async ofCommand(message: string): Promise<number> {
    const start = `\n\nMessage: ${message}\nAction:`;
    const ofAny = async (labels: string[]): Promise<number> => {
      const scores = await this.#scores(ACTIONS, start, labels);
      return Math.log(scores.reduce((sum, score) => sum + Math.exp(score), 0));
    };
    return (await ofAny(CHANGES)) - (await ofAny(["answer", "ignore"]));
  }

  /** The odds that the change in a message, or in a tool's description, is to remove something. */
  ofRemoval(text: string): Promise<number> {
    return this.#odds(ACTIONS, `\n\nMessage: ${text}\nAction:`, "remove", CHANGES);
  }

  /** What a command wants done with anything that is there already. */
  async manner(message: string): Promise<"create" | "overwrite" | "append"> {
    const start = `\n\nMessage: ${message}\nAction:`;
    for (const manner of ["create", "overwrite"] as const) {
      const odds = await this.#odds(MANNERS, start, manner, ["create", "append", "overwrite"]);
      if (odds > MANNER_LEAD[manner]) return manner;
    }
    return "append";
  }

  /** The odds that a message leans on the one before it, or that it only closes the talk. */
  ofKind(message: string, kind: "follow-up" | "closing"): Promise<number> {
    const start = `\n\nMessage: ${message}\nKind:`;
    return this.#odds(TOPICS, start, kind, ["follow-up", "new", "closing"]);
  }

  /** Whether a tool changes anything. Many servers don't say, and then the model judges. */
  async changes(tool: ToolDefinition): Promise<boolean> {
    if (tool.readOnly !== undefined) return !tool.readOnly;
    return (await this.#odds(EFFECTS, describe("", tool, "Effect:"), "changes", ["reads"])) > 0;
  }

  /** Whether an argument, written as in JSON, destroys what its tool has stored, or adds to it. */
  async hasEffect(argument: string, effect: "destroys" | "adds"): Promise<boolean> {
    const start = `\n\nSetting: ${argument}\nEffect:`;
    return (await this.#odds(SETTINGS, start, effect, ["destroys", "adds", "neither"])) > 0;
  }

  /** The words with which a message names a day. */
  async dayIn(message: string): Promise<string> {
    const start = `\n\nMessage: ${shortened(message).join(" ")}\nDay:`;
    return (await this.#restOfLine(DAYS, start, 20, 8)).text.trim();
  }

  /** The name of the place where a command wants something put, if it surely gives one. */
  async placeIn(message: string): Promise<string | undefined> {
    const line = await this.#restOfLine(PLACES, `\n\nMessage: ${message}\nName:`, 60, 20);
    const name = line.text.trim();
    const isSure =
      !line.cutShort && surprisalOf(line, 0, line.text.trimEnd().length) <= NAME_SURPRISAL;
    return isSure && name !== "none" && message.includes(name) ? name : undefined;
  }

  /**
   * The odds that a message asks for the first of two tools. A small model favours a place in the
   * list, and some names, so it is asked in both orders. What it says of no message is taken off,
   * but only by half, since that is a rough measure of its bias.
   */
  async ofFirst(message: string, tools: ToolDefinition[]): Promise<number> {
    // Without the line's end, `get` would always be at least as likely as `get_all`.
    const [first = "", ...others] = tools.map(({ name }) => `${name}\n`);
    let odds = 0;
    for (const order of [tools, tools.toReversed()]) {
      const lines = order.map((tool) => `- ${tool.name}: ${descriptionOf(tool)}`);
      const ask = (text: string): Promise<number> =>
        this.#odds(`${CHOICES}\n\n${lines.join("\n")}`, `\nMessage: ${text}\nTool:`, first, others);
      odds += (await ask(message)) - (await ask("N/A")) / 2;
    }
    return odds;
  }

  /** For each word, the log probability that a second task begins with it. */
  async ofSecondTask(words: string[]): Promise<number[]> {
    const start = `\n\nMessage: ${words.join(" ")}\nTasks:`;
    const next = this.#after(TASKS, start, words.join(" "));
    const [bar = 0] = this.#after(TASKS, start, "|");
    const bars = next.map(() => bar);
    const prompt = this.#prompt(TASKS, start);
    const scores = await this.#engine.scoreAlong(prompt, next, bars, this.#signal);
    return tokenSpans(this.#template, words).map((span) => scores.slice(...span)[0] ?? 0);
  }

  /** How much likelier a label is than the best of the others. */
  async #odds(examples: string, start: string, label: string, labels: string[]): Promise<number> {
    const others = labels.filter((each) => each !== label);
    const [first = 0, ...rest] = await this.#scores(examples, start, [label, ...others]);
    return first - Math.max(...rest);
  }

  async #scores(examples: string, start: string, labels: string[]): Promise<number[]> {
    const prompt = this.#prompt(examples, start);
    const scores: number[] = [];
    for (const label of labels)
      scores.push(
        await this.#engine.score(prompt, this.#after(examples, start, label), this.#signal),
      );
    return scores;
  }

  #restOfLine(
    examples: string,
    start: string,
    characters: number,
    maxTokens: number,
  ): Promise<Generation> {
    return this.#engine.generate(this.#prompt(examples, start), {
      grammar: String.raw`root ::= " " [^\n]{1,${characters}} "\n"`,
      maxTokens,
      inSideContext: true,
      signal: this.#signal,
    });
  }

  /** The examples hold nothing of the user's, so their state is cached on disk. */
  #prompt(examples: string, start: string): Prompt {
    const prefix = this.#template.plain(examples).length;
    return { tokens: this.#template.plain(examples + start), prefix };
  }

  #after(examples: string, start: string, text: string): number[] {
    const { length } = this.#template.plain(examples + start);
    return this.#template.plain(`${examples}${start} ${text}`).slice(length);
  }
}
