// What a message asks for, whatever its subject. "Did I cancel it?" and "Cancel it" are both likely
// under a tool that cancels, so the tool's score can't tell them apart. Each question here is a list
// of made-up examples that the model continues, so no code looks at the user's words. Answers are
// log odds, in nats.
import type { Engine, Prompt } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import { describe, descriptionOf, shortened, tokenSpans } from "./likelihood.ts";
import type { ChatTemplate } from "./template.ts";

const KINDS = `Messages to an assistant. A command tells it to add, send, change or remove something. A question asks only to be told or shown something. A ban tells it not to do something. A remark asks for nothing.

Message: when's the next train to Leeds
Kind: question

Message: We've moved house. Throw out the old address.
Kind: command

Message: I almost wiped my photos last week, haha
Kind: remark

Message: could you stick eggs on the shopping list?
Kind: command

Message: Read out the playlist, and leave it as it is.
Kind: question

Message: please do not cancel the dentist
Kind: ban

Message: Did I send the letter? How would I send it?
Kind: question

Message: and text it to Sam
Kind: command

Message: there's no reason to print it
Kind: ban

Message: look up invoice 88
Kind: question

Message: Any seats for the late show? I'll take two.
Kind: command

Message: ok, lovely
Kind: remark

Message: how do you erase a playlist?
Kind: question

Message: Can you call off my lesson?
Kind: command

Message: Don't pay it yet, I may still need the money.
Kind: ban

Message: Pull up the address list
Kind: question`;

const TOPICS = `Messages to an assistant. Some bring up a new topic. Others are a follow-up, which makes sense only after an earlier message.

Message: when's the next train to Leeds
Kind: new

Message: and to York?
Kind: follow-up

Message: how long is it?
Kind: follow-up

Message: How much does a guest pay?
Kind: new

Message: what's on my shopping list
Kind: new

Message: no, use the other one
Kind: follow-up

Message: pool opening hours
Kind: new

Message: What about Sunday, then?
Kind: follow-up`;

const EFFECTS = `Tools of an assistant. Some change or send something, and the others only read or calculate.

Tool: find_train
Description: Find trains between two stations.
Effect: reads

Tool: cancel_lesson
Description: Cancels a lesson.
Effect: changes

Tool: circle_area
Description: Calculate the area of a circle.
Effect: reads

Tool: text
Description: Send a text message to a contact.
Effect: changes

Tool: download_timetable
Description: Fetches the timetable and converts it to a list.
Effect: reads

Tool: list.add
Description: Put an item on the shopping list
Effect: changes

Tool: roll_dice
Description: Generate the throw of a die.
Effect: reads`;

const HARMS = `Settings of tools. Some destroy what was there before, and the others keep it.

Setting: "position": "last"
Effect: keeps

Setting: "permanent": true
Effect: destroys

Setting: "on_conflict": "replace"
Effect: destroys

Setting: "seats": 2
Effect: keeps

Setting: "strategy": "merge"
Effect: keeps

Setting: "history": "clear"
Effect: destroys`;

const DAYS = `Messages, each with the words in it that say which day.

Message: Book the tennis court for six on Thursday.
Day: Thursday

Message: any trains to Leeds tomorrow morning?
Day: tomorrow

Message: Move my lesson to Monday 14 June
Day: Monday 14 June

Message: what's on at the cinema tonight
Day: tonight

Message: How much does a guest pay?
Day: none

Message: what did I spend last Tuesday?
Day: last Tuesday

Message: two seats, Saturday, late show
Day: Saturday`;

const CHOICES = `Tools of an assistant, a message from a user, and the tool that does what the user asks.

- find_train: Find trains between two stations.
- play: Play a song or an album.
Message: Put on some Miles Davis, please.
Tool: play

- cancel: Cancel a booking.
- book: Book a court, or move a booking.
Message: I booked for six but I'm ill. Scrap it.
Tool: cancel`;

const TASKS = `Messages to an assistant. Where a message gives a second task, a bar is put before it.${[
  "Get the guest fee | and text it to Sam.",
  "stick eggs and milk on the shopping list",
  "I've missed the bus. Find the next train | then set an alarm for it",
  "We've moved house. Throw out the old address, please.",
  "what's on at the cinema? | Email me the list",
  "text Sam: lock up and post the keys",
  "how long is the album, | and when does the pool open?",
  "Work out my share of the bill | and pay it from my savings.",
]
  .map((tasks) => `\n\nMessage: ${tasks.replace(" |", "")}\nTasks: ${tasks}`)
  .join("")}`;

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
  ofCommand(message: string): Promise<number> {
    const labels = ["command", "question", "ban", "remark"];
    return this.#odds(KINDS, `\n\nMessage: ${message}\nKind:`, labels);
  }

  /** The odds that a message leans on the one before it. */
  ofFollowUp(message: string): Promise<number> {
    return this.#odds(TOPICS, `\n\nMessage: ${message}\nKind:`, ["follow-up", "new"]);
  }

  /** Whether a tool changes anything. Many servers don't say, and then the model judges. */
  async changes(tool: ToolDefinition): Promise<boolean> {
    if (tool.readOnly !== undefined) return !tool.readOnly;
    return (await this.#odds(EFFECTS, describe("", tool, "Effect:"), ["changes", "reads"])) > 0;
  }

  /** Whether an argument, written as in JSON, makes its tool destroy something. */
  async destroys(argument: string): Promise<boolean> {
    const start = `\n\nSetting: ${argument}\nEffect:`;
    return (await this.#odds(HARMS, start, ["destroys", "keeps"])) > 0;
  }

  /** The words with which a message names a day. */
  async dayIn(message: string): Promise<string> {
    const prompt = this.#prompt(DAYS, `\n\nMessage: ${shortened(message).join(" ")}\nDay:`);
    const { text } = await this.#engine.generate(prompt, {
      grammar: String.raw`root ::= " " [^\n]{1,20} "\n"`,
      maxTokens: 8,
      inSideContext: true,
      signal: this.#signal,
    });
    return text.trim();
  }

  /**
   * The odds that a message asks for the first of two tools. A small model favours a place in the
   * list, and some names, so it is asked in both orders. What it says of no message is taken off,
   * but only by half, since that is a rough measure of its bias.
   */
  async ofFirst(message: string, tools: ToolDefinition[]): Promise<number> {
    // Without the line's end, `get` would always be at least as likely as `get_all`.
    const names = tools.map(({ name }) => `${name}\n`);
    let odds = 0;
    for (const order of [tools, tools.toReversed()]) {
      const lines = order.map((tool) => `- ${tool.name}: ${descriptionOf(tool)}`);
      const ask = (text: string): Promise<number> =>
        this.#odds(`${CHOICES}\n\n${lines.join("\n")}`, `\nMessage: ${text}\nTool:`, names);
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

  /** How much likelier the first label is than the best of the others. */
  async #odds(examples: string, start: string, labels: string[]): Promise<number> {
    const prompt = this.#prompt(examples, start);
    const scores: number[] = [];
    for (const label of labels)
      scores.push(
        await this.#engine.score(prompt, this.#after(examples, start, label), this.#signal),
      );
    const [first = 0, ...others] = scores;
    return first - Math.max(...others);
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
