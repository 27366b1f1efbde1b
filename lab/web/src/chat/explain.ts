// Says in words what a step of the graph did, and why. Each reason is read from the graph's state.
import { permitFor } from "@larkspur/client/graph/approve";
import { nextBatch, nextUndecided } from "@larkspur/client/graph/batch";
import { afterRoute } from "@larkspur/client/graph/route";
import type { ChatState, Update, ValidCall } from "@larkspur/client/graph/state";
import type { PlainMessage } from "@larkspur/client/plain-message";
import { count } from "@larkspur/platform/format";

interface Run {
  before: ChatState;
  update: Update;
  /** The messages that the step added. */
  said: PlainMessage[];
  /** How many tools the step sent to the model. */
  toolCount?: number;
}

const BRANCHES = {
  choose_tools: "This is a plain message, so it goes straight to choose_tools.",
  read_resource: "This is a /resource command, so it goes to read_resource.",
  get_prompt: "This is a /prompt command, so it goes to get_prompt.",
};

const EXPLAINERS: Record<string, (run: Run) => string> = {
  route: ({ before, update }) => BRANCHES[afterRoute({ ...before, line: update.line ?? "" })],
  read_resource: ({ update }) =>
    `You chose ${update.resource?.uri}, so its server was asked for it.`,
  ask_task: ({ before }) =>
    before.resource?.task
      ? "Your command gave a task, so there was nothing to ask."
      : "Your answer and the resource became one message for the model.",
  get_prompt: ({ said }) =>
    `You chose a prompt, and its server turned it into ${count(said.length, "message")}.`,
  choose_tools: ({ update: { chosen } }) =>
    chosen
      ? `Only tools that fit the message are offered: ${listed(["find_tools", ...chosen])}.`
      : "Every tool is offered to the model.",
  agent,
  validate,
  approve,
  tools,
};

export function explain(node: string, run: Run): string {
  return EXPLAINERS[node]?.(run) ?? "";
}

export function whileRunning(node: string, { calls }: ChatState): string {
  if (node === "agent")
    return "The model has the thread and the tools. It must reply, or call a tool.";
  const names = nextBatch(calls).flatMap((call) => ("refusal" in call ? [] : call.name));
  if (node !== "tools" || names.length === 0) return "Running…";
  return `${listed(names)} ${names.length > 1 ? "are running together" : "is running"}…`;
}

export function whileAsking(node: string, { calls }: ChatState): string {
  const call = node === "approve" && nextUndecided(calls);
  if (!call) return "Your command gave no task, so the graph waits for one.";
  const reason = call.readOnly
    ? "says that it is read-only, but that counts only from a bundled server"
    : "may change something";
  return `${call.name} ${reason}, so the graph waits for your answer.`;
}

function agent({ said: [reply], toolCount = 0 }: Run): string {
  const calls = (reply?.role === "assistant" && reply.calls) || [];
  const choice =
    calls.length > 0
      ? `asked for ${listed(calls.map(({ name }) => name))}, so validate is next`
      : "replied with no call, so the turn ends";
  return `The model was offered ${count(toolCount, "tool")}. It ${choice}.`;
}

function validate({ update: { calls = [] } }: Run): string {
  const valid = calls.flatMap((call) => ("refusal" in call ? [] : call.name));
  const schemas = valid.length > 1 ? "their schemas" : "its schema";
  return [
    ...(valid.length > 0 ? [`The arguments of ${listed(valid)} fit ${schemas}.`] : []),
    ...calls.flatMap((call) => ("refusal" in call ? refused(call) : [])),
  ].join(" ");
}

function approve({ before, update }: Run): string {
  const call = nextUndecided(before.calls);
  if (!call) return "There is nothing to approve, since validate has refused what comes next.";
  const { calls = [] } = update;
  const judged = calls[before.calls.indexOf(call)];
  const verdict =
    judged && "refusal" in judged
      ? refused(judged)
      : `${call.name} may run, because ${reasonToAllow(call, before, update)}.`;
  const next = nextUndecided(calls);
  return next ? `${verdict} ${next.name} is still undecided, so approve runs again.` : verdict;
}

function reasonToAllow(call: ValidCall, { always }: ChatState, update: Update): string {
  if (call.harmless)
    return call.server ? "it is a bundled server's read-only tool" : "it only looks for tools";
  if (call.preapproved) return "the call was made under --approve all";
  if (update.always) return "you answered Always";
  return always.includes(permitFor(call))
    ? "you answered Always earlier in this thread"
    : "you answered Once";
}

function tools({ before, update: { calls = [] }, said }: Run): string {
  const results = said.flatMap((message, index) =>
    message.role === "tool" ? { ...message, name: before.calls[index]?.name } : [],
  );
  const outcomes = results.map(({ name, ran, isError }) => {
    if (ran !== true) return `${name} ${ran ? "gave no answer" : "was not run"}`;
    return `${name} ${isError ? "returned an error" : "succeeded"}`;
  });
  const sent = results.filter(({ ran }) => ran).length;
  const together = sent > 1 ? `${sent} calls only read, so they ran together: ` : "";
  const next =
    calls.length > 0
      ? `With ${count(calls.length, "call")} left, the graph goes back to approve.`
      : "Now the model is told, so agent is next.";
  return `${together}${listed(outcomes)}. ${next}`;
}

function refused({ name, refusal }: { name: string; refusal: string }): string {
  return `${name} will not run: ${refusal.slice(0, 200).toWellFormed().replace(/\.?$/, ".")}`;
}

function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}
