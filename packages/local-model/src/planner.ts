// Decides which tool a guided model is led to for a message, or which two, one after the other.
import { propertiesOf } from "@larkspur/platform/json-schema";
import type { ToolDefinition } from "./grammar.ts";
import type { Intent } from "./intent.ts";
import {
  type Candidate,
  descriptionOf,
  type Likelihood,
  type Ranker,
  type Ranking,
} from "./likelihood.ts";
import type { Call } from "./reply.ts";

// Thresholds on scores, in nats. `likelihood.ts` explains a tool's lead and its fit. They were
// chosen on the tuning halves of `npm run bench:local`.
const EVIDENCE = {
  /** A tool whose lead is less than this is not considered. */
  lead: 1.5,
  /** With a lead of this much, the tool's fit is not checked. */
  ample: 12,
  /** The odds of a command that a change needs. */
  command: 0.5,
  /** The most that those odds are moved by how well a tool that writes suits the message. */
  nudge: 0.6,
  /** A tool that writes raises those odds only by what its lead has over this. */
  weak: 5,
  /** Below these odds of a command, not even a message that suits a change best expects one. */
  noCommand: -1.5,
  /** The odds at which a message may ask for a removal, and a tool may make one. */
  removal: -1,
  /** How far a tool may trail the best one, and still be taken as the best of the right kind. */
  trailing: 6,
  /** Two look-ups whose leads differ by less than this are put to the model. */
  tie: 1,
  /**
   * What a tool needs beyond a read-only one. A needless look-up costs only time, but a missed one
   * makes the model invent an answer.
   */
  toAct: 3,
  /** A bonus for a tool that was just used, or for a text that was just attached. */
  recent: 5,
  /** The odds that make a message a follow-up, or a closing. */
  kind: 0.4,
  /** In a follow-up, a bonus for a tool that takes an argument which was just given. */
  related: 6,
  /** How much better two tools must explain a message than one. */
  twoTasks: 3,
  /** The lead that a second task needs if it is a look-up, since any name or title suits a search. */
  secondLookUp: 7,
};

/** A lead grows with a message's length and its rare words, so it counts less than a direct answer. */
const LEAD_WEIGHT = 1 / 4;

/** The model may have to judge what each tool does, so only the best few are looked at. */
const MAX_CONSIDERED = 8;

export interface Task {
  /** The part of the message that asks for it. */
  text: string;
  tool: ToolDefinition;
  isChange: boolean;
  /** The evidence for the tool. It is the tool's lead and fit, and any odds of a command, less what it needs. */
  evidence: number;
}

export interface Plan {
  tasks: Task[];
  /** Whether the user may be expecting a change, planned or not. */
  expectsChange: boolean;
  /** Whether the answer should come from the attached text. */
  isAboutAttachment: boolean;
  isAboutAssistant: boolean;
}

export class Planner {
  readonly #likelihood: Likelihood;
  readonly #intent: Intent;
  /** The calls of the turn before this one. */
  readonly #earlier: Call[];

  constructor(likelihood: Likelihood, intent: Intent, earlier: Call[]) {
    this.#likelihood = likelihood;
    this.#intent = intent;
    this.#earlier = earlier;
  }

  async plan(tools: ToolDefinition[], attached?: { text: string; isNew: boolean }): Promise<Plan> {
    const rank = await this.#likelihood.ofJobs(tools, attached?.text);
    const ranking = rank();
    const attachedLead = ranking.attachedLead + (attached?.isNew ? EVIDENCE.recent : 0);
    const { candidates, isAboutAssistant } = ranking;
    const plan = { isAboutAssistant, isAboutAttachment: attachedLead > 0 };
    if (candidates.every(({ lead }) => lead < attachedLead))
      return { ...plan, tasks: [], expectsChange: false };

    if (await this.#isClosing(ranking.text)) return { ...plan, tasks: [], expectsChange: false };

    const tasks = await this.#twoTasks(rank);
    if (tasks) return { ...plan, tasks, expectsChange: tasks.some(({ isChange }) => isChange) };
    const task = await this.#taskFor(ranking);
    const expectsChange = task?.isChange || (await this.#looksLikeChange(ranking, task));
    const taken = task ?? (expectsChange ? undefined : await this.#sameLookUp(ranking));
    return { ...plan, tasks: taken ? [taken] : [], expectsChange };
  }

  /**
   * "Look it up and save it" starts like a message for one tool and ends like one for another. The
   * message is cut where that change of tool gains the most.
   */
  async #twoTasks(rank: Ranker): Promise<Task[] | undefined> {
    const { words } = this.#likelihood;
    const whole = rank();
    const gains = words.map((_, at) => rank(0, at).best + rank(at).best - whole.best);
    // "Copy the hours into my diary" may suit a look-up from end to end, though it is a command.
    const isMixed = await this.#isCommandToLookUp(whole);
    if (!isMixed && Math.max(...gains) < EVIDENCE.twoTasks) return undefined;
    const starts = await this.#intent.ofSecondTask(words);
    const merits = gains.map((gain, at) => gain + 2 * (starts[at] ?? 0));
    const at = merits.indexOf(Math.max(...merits));
    const merit = merits[at] ?? 0;
    if (!isMixed && merit < EVIDENCE.twoTasks) return undefined;

    const [first, second] = [await this.#taskFor(rank(0, at)), await this.#taskFor(rank(at))];
    if (!first || !second || first.tool === second.tool) return undefined;
    if (merit < EVIDENCE.twoTasks && (first.isChange || !second.isChange)) return undefined;
    const lead = rank(at).candidates.find(({ tool }) => tool === second.tool)?.lead ?? 0;
    if (!second.isChange && lead < EVIDENCE.secondLookUp) return undefined;
    // "They want us to delete it" reads as a command only without the question that follows it.
    const hasChange = first.isChange || second.isChange;
    if (hasChange && (await this.#intent.ofCommand(whole.text)) < 0) return undefined;
    // "And save it" is too short to have much of a lead, so the cut counts as evidence too.
    return [first, { ...second, evidence: second.evidence + Math.max(0, merit) }];
  }

  async #isCommandToLookUp({ text, candidates: [best] }: Ranking): Promise<boolean> {
    if (!best || best.lead < EVIDENCE.ample || (await this.#intent.changes(best.tool)))
      return false;
    return (await this.#intent.ofCommand(text)) >= EVIDENCE.command;
  }

  /** "Sorry, I meant 12" suits no tool, and the model would make up what the last one says of it. */
  async #sameLookUp({ text, candidates }: Ranking): Promise<Task | undefined> {
    const tool = candidates.find(({ tool }) => tool.name === this.#earlier[0]?.name)?.tool;
    if (!tool?.readOnly || !(await this.#isKind(text, "follow-up"))) return undefined;
    return { text, tool, isChange: false, evidence: EVIDENCE.recent };
  }

  /** "Thanks, and delete it" is none. */
  async #isClosing(text: string): Promise<boolean> {
    return (await this.#isKind(text, "closing")) && (await this.#intent.ofCommand(text)) < 0;
  }

  /** A message can follow up, or close, only a turn that made a call. */
  async #isKind(text: string, kind: "follow-up" | "closing"): Promise<boolean> {
    return this.#earlier.length > 0 && (await this.#intent.ofKind(text, kind)) > EVIDENCE.kind;
  }

  async #taskFor({ text, candidates }: Ranking): Promise<Task | undefined> {
    const least = Math.max(EVIDENCE.lead, (candidates[0]?.lead ?? 0) - EVIDENCE.trailing);
    const close = candidates.filter(({ lead }) => lead >= least);
    const [writer] = await this.#writers(close, 1);
    const [reader] = await this.#readers(close, 1);
    const isChange = writer && (await this.#commandOdds(text, writer, reader)) >= EVIDENCE.command;
    const writers = isChange ? await this.#writersFor(text, candidates) : [];
    const lead = (isChange ? writers[0] : reader)?.lead;
    if (lead === undefined || lead < EVIDENCE.lead) return undefined;

    const tool = await (isChange
      ? this.#writerFor(text, writers)
      : this.#readerFor(text, candidates));
    if (!tool) return undefined;
    const fit = lead < EVIDENCE.ample ? await this.#likelihood.fit(tool, text) : 0;
    const asked = isChange ? await this.#intent.ofCommand(text) : 0;
    const evidence = lead + fit + asked - (tool.readOnly ? 0 : EVIDENCE.toAct);
    return { text, tool, isChange: Boolean(isChange), evidence };
  }

  /** The best two tools that write, less any that removes, unless the message may ask for that. */
  async #writersFor(text: string, candidates: Candidate[]): Promise<Candidate[]> {
    const mayRemove = async (words: string): Promise<boolean> =>
      (await this.#intent.ofRemoval(words)) >= EVIDENCE.removal;
    const writers: Candidate[] = [];
    for (const writer of await this.#writers(candidates, 2)) {
      const job = `${writer.tool.name}: ${descriptionOf(writer.tool)}`;
      if ((await mayRemove(text)) || !(await mayRemove(job))) writers.push(writer);
    }
    return writers;
  }

  /**
   * The wrong change can do harm, so the next best tool is considered however far it trails. If the
   * model prefers one that has no lead, the two ways of asking disagree, and neither tool is taken.
   */
  async #writerFor(text: string, writers: Candidate[]): Promise<ToolDefinition | undefined> {
    const [best, next] = writers;
    if (!best || !next) return best?.tool;
    const tool = await this.#betterOf(text, best, next);
    return tool === next.tool && next.lead < EVIDENCE.lead ? undefined : tool;
  }

  async #readerFor(text: string, candidates: Candidate[]): Promise<ToolDefinition | undefined> {
    if (this.#earlier.length > 0)
      return (await this.#readers(await this.#inContext(text, candidates), 1))[0]?.tool;
    const [best, next] = await this.#readers(candidates, 2);
    const isTie = best && next && best.lead - next.lead < EVIDENCE.tie;
    return isTie ? this.#betterOf(text, best, next) : best?.tool;
  }

  /** The odds of a command, moved a little towards whichever kind of tool suits the message. */
  async #commandOdds(text: string, writer: Candidate, reader?: Candidate): Promise<number> {
    const advantage = (writer.lead - (reader?.lead ?? 0)) / 2;
    const most = Math.min(EVIDENCE.nudge, Math.max(0, writer.lead - EVIDENCE.weak) / 2);
    const nudge = Math.max(-EVIDENCE.nudge, Math.min(most, advantage));
    return (await this.#intent.ofCommand(text)) + nudge;
  }

  /** Asks the model outright which of two tools is meant. */
  async #betterOf(text: string, best: Candidate, next: Candidate): Promise<ToolDefinition> {
    const odds = await this.#intent.ofFirst(text, [best.tool, next.tool]);
    return odds + (best.lead - next.lead) * LEAD_WEIGHT >= 0 ? best.tool : next.tool;
  }

  /** Ranks the tools again, since "and in York?" says little without the turn before it. */
  async #inContext(text: string, candidates: Candidate[]): Promise<Candidate[]> {
    const isFollowUp = await this.#isKind(text, "follow-up");
    const given = this.#earlier.flatMap((call) => Object.keys(call.arguments));
    const merit = ({ tool, lead }: Candidate): number => {
      const isRelated = given.some((name) => Object.hasOwn(propertiesOf(tool.parameters), name));
      const wasUsed = this.#earlier.some(({ name }) => name === tool.name);
      return (
        lead + (wasUsed ? EVIDENCE.recent : 0) + (isFollowUp && isRelated ? EVIDENCE.related : 0)
      );
    };
    return candidates.toSorted((a, b) => merit(b) - merit(a));
  }

  /** Whether a message for which no change was planned may have asked for one. */
  async #looksLikeChange({ text, candidates }: Ranking, lookUp?: Task): Promise<boolean> {
    const [best] = candidates;
    const [writer] = await this.#writers(candidates, 1);
    if (!best || !writer || best.lead < EVIDENCE.lead) return false;
    const least = writer === best && !lookUp ? EVIDENCE.noCommand : EVIDENCE.command;
    return (await this.#intent.ofCommand(text)) >= least;
  }

  #writers(candidates: Candidate[], count: number): Promise<Candidate[]> {
    return this.#firstFew(candidates, count, true);
  }

  #readers(candidates: Candidate[], count: number): Promise<Candidate[]> {
    return this.#firstFew(candidates, count, false);
  }

  async #firstFew(candidates: Candidate[], count: number, changes: boolean): Promise<Candidate[]> {
    const found: Candidate[] = [];
    for (const candidate of candidates.slice(0, MAX_CONSIDERED)) {
      if (found.length < count && (await this.#intent.changes(candidate.tool)) === changes)
        found.push(candidate);
    }
    return found;
  }
}
