import type { OfferedTool } from "@larkspur/host/catalog/catalog";
import { atMostTokens, budgetCounter } from "@larkspur/host/catalog/tokens";
import { memoize } from "@larkspur/platform/memoize";
import type { Context } from "../context.ts";

/** The tokens reserved for the system message and the note on what was trimmed. */
const INSTRUCTION_TOKENS = 120;
export const MAX_REPLY_TOKENS = 8192;

type Limits = Pick<Context, "model" | "contextTokens">;

/** The tokens of a model's context that are left for messages, after the tools and its reply. */
export async function roomForMessages(
  limits: Limits,
  tools: OfferedTool[],
  instructions = "",
): Promise<number> {
  const forInstructions = instructions ? await tokensInText(limits.model, instructions) : 0;
  const room = (await tokensLeft(limits, tools)) - forInstructions;
  if (room > 0) return room;
  throw new Error(
    `A context of ${limits.contextTokens} tokens leaves no room for messages after ${await costOfTools(limits, tools)} for the tools${forInstructions ? ` and ${forInstructions} for instructions` : ""}. ` +
      "Use --tools relevant, switch a server off with /servers off NAME, or raise --context-tokens.",
  );
}

/** Counts with the model's own tokenizer, if it has one. */
export async function tokensInText(model: Limits["model"], text: string): Promise<number> {
  return (model.tokenCounter?.text ?? (await budgetCounter()))(text);
}

export async function tokensLeft(limits: Limits, tools: OfferedTool[]): Promise<number> {
  const { contextTokens } = limits;
  const forReply = Math.min(Math.floor(contextTokens / 5), MAX_REPLY_TOKENS);
  return contextTokens - forReply - INSTRUCTION_TOKENS - (await costOfTools(limits, tools));
}

/**
 * The tokens that tools take. A few small tools are counted in bytes, which overestimates but
 * avoids loading a tokenizer.
 */
export async function costOfTools(
  { model, contextTokens }: Limits,
  tools: OfferedTool[],
): Promise<number> {
  if (model.tokenCounter) return model.tokenCounter.tools(tools);
  const bytes = tools.reduce((sum, tool) => sum + atMostTokens(definitionOf(tool).text), 0);
  return bytes < contextTokens / 8 ? bytes : tokensOf(tools);
}

/** The tokens that tools take in OpenAI's models. Each tool's count is cached. */
export async function tokensOf(tools: OfferedTool[]): Promise<number> {
  const count = await budgetCounter();
  let sum = 0;
  for (const definition of tools.map(definitionOf)) {
    definition.tokens ??= count(definition.text);
    sum += definition.tokens;
  }
  return sum;
}

const definitionOf = memoize(
  ({ name, description, parameters }: OfferedTool): { text: string; tokens?: number } => ({
    text: JSON.stringify({ name, description, parameters }),
  }),
);
