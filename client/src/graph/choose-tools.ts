// Chooses which of the catalog's tools the model is sent, under `tools: "relevant"`.
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { type Catalog, MAX_TOOLS, type OfferedTool } from "@larkspur/host/catalog/catalog";
import { count } from "@larkspur/platform/format";
import type { ToolUsage } from "../events.ts";
import { ownFieldsOf, textOf, turnStarts, turnsOf } from "../messages.ts";
import { costOfTools, tokensLeft, tokensOf } from "./budget/room.ts";
import type { Context } from "./context.ts";
import { currentCatalog } from "./extra-tools.ts";
import { findToolsDefinition, NO_SERVER, search } from "./find-tools.ts";
import type { ChatState, Update } from "./state.ts";

/**
 * How many matches a request may add, and the least share of the best match's score that each
 * needs. Both were chosen on the tuning half of `npm run bench:tools`.
 */
const MATCHES = { most: 16, leastShare: 0.25 };

/** How many matches are taken for each earlier message, and how many turns are looked at. */
const EARLIER_MATCHES = 3;
const EARLIER_TURNS = 8;

/** The list of chosen tools may grow to this many, and to this share of the model's context. */
const LIMIT = { tools: 48, context: 0.4 };

export type ToolOptions = Pick<Context, "tools" | "model" | "contextTokens">;

/**
 * Runs once a turn, and adds the tools that match the turn to those that the thread has been
 * offered.
 */
export async function chooseTools(
  { messages, chosen }: ChatState,
  context: Context,
): Promise<Update> {
  const catalog = await currentCatalog(context);
  const reason = await reasonToChoose(catalog, context);
  if (reason === undefined) {
    if (catalog.offered.length > MAX_TOOLS && !messages.some(({ type }) => type === "ai"))
      context.notify(
        "warning",
        `There are ${catalog.offered.length} tools, and a model takes at most ${MAX_TOOLS}, so only the first ${MAX_TOOLS} are offered. Use --tools relevant, or "includeTools" in the config.`,
      );
    return {};
  }
  if (reason && !chosen)
    context.notify(
      "info",
      `${reason}, so the model is offered only those that are relevant, and can find the others. /tools shows which.`,
    );

  const turns = turnsOf(messages.slice(turnStarts(messages).at(-EARLIER_TURNS)));
  const [before, turn] = [turns.at(-2) ?? [], turns.at(-1) ?? []];
  // "And in Paris?" needs the turn before it, and "Yes" needs the question that it answers.
  const ending = before.slice(-1).map(textOf).join("").trim().slice(-300);
  const question = /[^.!?\n]*\?$/.exec(ending)?.[0] ?? "";
  const matches = [
    ...(await search(catalog, requestIn(turn), MATCHES.most)),
    ...(await search(catalog, requestIn(before), EARLIER_MATCHES)),
    ...(await search(catalog, question, EARLIER_MATCHES)),
  ];
  // With no checkpointer, nothing remembers what earlier turns were offered.
  for (const earlier of chosen ? [] : turns.slice(0, -2).reverse())
    matches.push(...(await search(catalog, requestIn(earlier), EARLIER_MATCHES)));
  const wanted = matches.flatMap(({ tool, share }) => (share >= MATCHES.leastShare ? tool : []));
  return { chosen: await extendChosen(chosen ?? [], wanted, messages, catalog, context) };
}

/**
 * The reason why only some tools are sent. It is "" if the user asked for that, and `undefined` if
 * all are sent.
 */
async function reasonToChoose(
  { offered }: Catalog,
  options: ToolOptions,
): Promise<string | undefined> {
  if (options.tools) return options.tools === "relevant" ? "" : undefined;
  // This is a function because formatting the first number loads locale data, which slows the
  // start.
  const all = (): string => count(offered.length, "tool");
  if (offered.length > MAX_TOOLS) return `${all()} are more than a model takes`;
  const fits = offered.length === 0 || (await tokensLeft(options, offered)) > 0;
  return fits ? undefined : `The definitions of ${all()} would leave no room for messages`;
}

/**
 * The tools to send with the next request. `find_tools` is first, so that the list changes only at
 * its end.
 */
export async function toolsToSend(
  chosen: string[] | null,
  catalog: Catalog,
  options: ToolOptions,
): Promise<OfferedTool[]> {
  if ((await reasonToChoose(catalog, options)) === undefined)
    return catalog.offered.slice(0, MAX_TOOLS);
  const tools = (chosen ?? []).flatMap((name) => catalog.routes.get(name) ?? []);
  return catalog.offered.length > 0 ? [findToolsDefinition(catalog), ...tools] : [];
}

/**
 * Adds the wanted tools, and those already called, to the end of the chosen list. The list's start
 * stays the same, so a service's prompt cache still matches it. When the better half of the new
 * tools does not fit, the list is cut to half its limit at once. That costs one cache miss, and
 * leaves room for many turns.
 */
export async function extendChosen(
  chosen: string[],
  wanted: OfferedTool[],
  messages: BaseMessage[],
  catalog: Catalog,
  options: ToolOptions,
): Promise<string[]> {
  const known = (names: string[]): OfferedTool[] =>
    names.flatMap((name) => catalog.routes.get(name) ?? []);
  const fits = async (tools: OfferedTool[], share = 1): Promise<boolean> => {
    const cost = await costOfTools(options, [findToolsDefinition(catalog), ...tools]);
    return (
      tools.length <= LIMIT.tools * share && cost <= options.contextTokens * LIMIT.context * share
    );
  };

  const used = known(namesCalledIn(messages));
  const byPriority = new Set([...wanted.slice(0, 1), ...used.slice(0, 1), ...wanted, ...used]);
  const needed: OfferedTool[] = [];
  for (const tool of [...byPriority].slice(0, LIMIT.tools / 2)) {
    // The best match is sent whenever it leaves any room at all.
    const isFirst =
      needed.length === 0 && (await tokensLeft(options, [findToolsDefinition(catalog), tool])) > 0;
    if (isFirst || (await fits([...needed, tool]))) needed.push(tool);
  }

  const longer = known(chosen);
  for (const tool of needed)
    if (!longer.includes(tool) && (await fits([...longer, tool]))) longer.push(tool);
  const best = needed.slice(0, Math.ceil(needed.length / 2));
  if (best.every((tool) => longer.includes(tool)) && (await fits(longer)))
    return longer.map(({ name }) => name);

  for (const tool of longer.toReversed())
    if (!needed.includes(tool) && (await fits([...needed, tool], 0.5))) needed.push(tool);
  const kept = new Set([...longer.filter((tool) => needed.includes(tool)), ...needed]);
  return [...kept].map(({ name }) => name);
}

/** The names of the tools that were called, the most recent first. */
function namesCalledIn(messages: BaseMessage[]): string[] {
  const names = new Set<string>();
  for (const message of messages.toReversed()) {
    const calls = message.type === "ai" ? (message as AIMessage).tool_calls : undefined;
    for (const { name } of calls?.toReversed() ?? []) names.add(name);
  }
  return [...names];
}

/**
 * What the user asked for in a turn. For a resource, that is its URI and its task, without its
 * text.
 */
function requestIn(turn: BaseMessage[]): string {
  return turn
    .filter(({ type }) => type === "human")
    .map(
      (message) =>
        (ownFieldsOf(message).resource && ownFieldsOf(message).opensTurn) || textOf(message),
    )
    .join("\n");
}

/**
 * How many tools a request sends, and the tokens that this saves. It is `undefined` if all are
 * sent.
 */
export async function toolUsageOf(
  sent: OfferedTool[],
  { offered }: Catalog,
): Promise<ToolUsage | undefined> {
  if (sent[0]?.server !== NO_SERVER) return undefined;
  const tokens = await tokensOf(sent);
  return {
    sent: sent.length - 1,
    of: offered.length,
    tokens,
    savedTokens: (await tokensOf(offered)) - tokens,
  };
}
