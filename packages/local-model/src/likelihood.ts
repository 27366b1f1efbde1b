// Asked to name the right tool or passage, a small model mostly names the first. So the question is
// turned round, as in query-likelihood ranking: given each tool or passage in turn, how likely is it
// that a user would write this message? Scores are in nats: a lead of n means e^n times likelier.
import type { Engine } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import type { Listener } from "./reply.ts";
import type { ChatTemplate } from "./template.ts";

type Job = Pick<ToolDefinition, "name" | "description">;

const ABOUT = { name: "about", description: "Say who the assistant is and what it can do." };

/** What an assistant does with no tool. A tool must explain the message better than all of these. */
const WITHOUT_TOOLS: Job[] = [
  { name: "chat", description: "Small talk: a greeting, thanks or a goodbye." },
  ABOUT,
  { name: "answer", description: "Answer a question of general knowledge, or explain something." },
  { name: "compose", description: "Write, translate, joke or calculate." },
];

/** Made-up tools, which show the model the form of the text. */
const EXAMPLES = `Tools of an assistant, each with a message from a user who needs it.

Tool: find_train
Description: Find trains between two stations.
Message: when's the next train to Leeds

Tool: play
Description: Play a song or an album.
Message: Put on some Miles Davis, please.

Tool: lookup
Description: Look up the tennis club's rules. Use for questions on fees or booking.
Message: How much does a guest pay?`;

const NEAR_MISSES = `Tools of an assistant, each with a message that it can handle or cannot handle.

Tool: find_train
Description: Find trains between two stations.
Cannot handle: How fast was the first steam train?
Can handle: when's the next train to Leeds

Tool: circle_area
Description: Calculate the area of a circle.
Can handle: How large is a circle with a radius of 2?
Cannot handle: What is the volume of a cube?

Tool: lookup
Description: Look up the tennis club's rules. Use for questions on fees or booking.
Cannot handle: Who won Wimbledon in 1980?
Can handle: How much does a guest pay?`;

/**
 * The model reads the message once for each tool, so a long message is judged by its start and any
 * short last paragraph.
 */
const MESSAGE_CHARACTERS = 200;
const DESCRIPTION_CHARACTERS = 400;

/** A text is searched only if it makes this many passages, and has at most this many characters. */
const PASSAGES = { least: 3, most: 12, characters: 8000 };
/**
 * How far the best passage must score above the median. A request such as "summarise it" suits
 * every passage about equally.
 */
const PASSAGE_LEAD = 3;

export const BLANK_LINE = /\n[^\S\n]*\n/;

/** A lead is a score less the best score of the jobs that need no tool. */
export interface Candidate {
  tool: ToolDefinition;
  lead: number;
}

/** The scores of a message, or of a part of it. */
export interface Ranking {
  text: string;
  /** The tools, best first. */
  candidates: Candidate[];
  /** The best score of any job, with a tool or without. */
  best: number;
  /** The lead of the attached text, which may already hold the answer. */
  attachedLead: number;
  isAboutAssistant: boolean;
}

/** Ranks the jobs for a run of the message's words, with no more work by the model. */
export type Ranker = (start?: number, end?: number) => Ranking;

/** Scores one message from the user. */
export class Likelihood {
  readonly words: string[];
  readonly #engine: Engine;
  readonly #template: ChatTemplate;
  /** The message without any instructions that come before its task. */
  readonly #question: string;
  readonly #listener: Listener;

  constructor(engine: Engine, template: ChatTemplate, message: string, listener: Listener) {
    this.#engine = engine;
    this.#template = template;
    const parts = shortened(message);
    this.words = parts.join(" ").split(" ");
    this.#question = parts.at(-1) ?? "";
    this.#listener = listener;
  }

  /** Which of the tools, or of the jobs that need none, the message is for. */
  async ofJobs(tools: ToolDefinition[], attached?: string): Promise<Ranker> {
    const message = this.words.join(" ");
    const texts = [...tools, ...WITHOUT_TOOLS].map((job) => describe(EXAMPLES, job, "Message:"));
    const byToken = await this.#scoreEach(texts, "Choosing a tool", true, message);
    if (attached) {
      const study = {
        name: "study",
        description: `Answer a question about this text: ${attached}`,
      };
      byToken.push(await this.#score(describe(EXAMPLES, study, "Message:"), false, message));
    }
    const spans = tokenSpans(this.#template, this.words);
    const byWord = byToken.map((scores) => spans.map((span) => sum(scores.slice(...span))));
    return (start, end) => {
      const scores = byWord.map((each) => sum(each.slice(start, end)));
      const none = Math.max(...scores.slice(tools.length, texts.length));
      return {
        text: this.words.slice(start, end).join(" "),
        candidates: tools
          .map((tool, index) => ({ tool, lead: (scores[index] ?? none) - none }))
          .sort((a, b) => b.lead - a.lead),
        best: Math.max(...scores),
        attachedLead: (scores[texts.length] ?? Number.NEGATIVE_INFINITY) - none,
        isAboutAssistant: scores[tools.length + WITHOUT_TOOLS.indexOf(ABOUT)] === none,
      };
    };
  }

  /**
   * The tool's fit: how much more the message looks like one that the tool can handle than one that
   * is merely on its subject.
   */
  async fit(tool: ToolDefinition, message: string): Promise<number> {
    const texts = ["Can handle:", "Cannot handle:"].map((label) =>
      describe(NEAR_MISSES, tool, label),
    );
    const scores = await this.#scoreEach(texts, "Checking the choice", true, message);
    const [can = 0, cannot = 0] = scores.map(sum);
    return can - cannot;
  }

  /** The part of a text that answers the message, if one stands out. */
  async bestPassage(parts: string[], shortest: number): Promise<string | undefined> {
    const passages = passagesOf(parts, shortest);
    if (passages.length < PASSAGES.least) return undefined;
    const texts = passages.map(
      (passage) => `Passage: ${passage}\n\nA question that this passage answers:`,
    );
    const byToken = await this.#scoreEach(texts, "Looking for the answer", false, this.#question);
    const scores = byToken.map(sum);
    const best = Math.max(...scores);
    const median = scores.toSorted((a, b) => a - b)[(scores.length - 1) >> 1] ?? best;
    return best - median >= PASSAGE_LEAD ? passages[scores.indexOf(best)] : undefined;
  }

  async #scoreEach(
    texts: string[],
    activity: string,
    isFixed: boolean,
    message: string,
  ): Promise<number[][]> {
    const scores: number[][] = [];
    for (const text of texts) {
      this.#listener.onProgress?.(activity, scores.length / texts.length);
      scores.push(await this.#score(text, isFixed, message));
    }
    return scores;
  }

  /**
   * Scores each token of a message as the continuation of a text. A fixed text holds nothing of the
   * user's, so its state is cached on disk.
   */
  #score(text: string, isFixed: boolean, message: string): Promise<number[]> {
    const tokens = this.#template.plain(text);
    const next = this.#template.plain(`${text} ${message}`).slice(tokens.length);
    return this.#engine.scoreAlong(
      { tokens, prefix: isFixed ? tokens.length : 0 },
      next,
      next,
      this.#listener.signal,
    );
  }
}

/** Where each word starts and ends among the tokens of some words, which follow a label. */
export function tokenSpans(template: ChatTemplate, words: string[]): [number, number][] {
  const tokensIn = (count: number): number =>
    template.plain([":", ...words.slice(0, count)].join(" ")).length - template.plain(":").length;
  return words.map((_, at) => [tokensIn(at), tokensIn(at + 1)]);
}

function sum(scores: number[]): number {
  return scores.reduce((total, score) => total + score, 0);
}

/** Joins each short part to the one before it, so that there are few enough to score. */
function passagesOf(parts: string[], shortest: number): string[] {
  const { length } = parts.join("");
  if (length > PASSAGES.characters) return [];
  const enough = Math.max(shortest, parts.length > PASSAGES.most ? length / PASSAGES.most : 0);
  const passages: string[] = [];
  for (const part of parts.filter((each) => each.trim())) {
    const last = passages.at(-1);
    const isJoined = last !== undefined && last.length < enough;
    passages.push(isJoined ? `${passages.pop()}\n\n${part}` : part);
  }
  return passages;
}

export function describe(examples: string, job: Job, label: string): string {
  return `${examples}\n\nTool: ${job.name}\nDescription: ${descriptionOf(job)}\n${label}`;
}

export function descriptionOf({ description = "" }: Job): string {
  return oneLine(description).slice(0, DESCRIPTION_CHARACTERS);
}

/** A message's start, and its last paragraph if that is short enough to be the task itself. */
export function shortened(message: string): string[] {
  const paragraphs = message.trim().split(BLANK_LINE);
  const ending = oneLine((paragraphs.length > 1 && paragraphs.at(-1)) || "");
  if (!ending || ending.length > MESSAGE_CHARACTERS) return [startOf(message, MESSAGE_CHARACTERS)];
  return [startOf(paragraphs[0] ?? "", MESSAGE_CHARACTERS / 2), ending];
}

/**
 * The start of a text, cut at the end of a sentence if possible, and otherwise at the end of a
 * word.
 */
function startOf(text: string, characters: number): string {
  const line = oneLine(text.slice(0, 10 * characters));
  if (line.length <= characters) return line;
  const start = line.slice(0, characters);
  return /^.{30,}[.?!:](?= )/.exec(start)?.[0] ?? start.replace(/ \S*$/, "");
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
