import type { Tool } from "../lists.ts";
import { budgetCounter, tokenizer } from "./tokens.ts";

export interface Cost {
  characters: number;
  tokens: number;
}

/** What a tool, or a list of them, adds to every request: compact JSON, as the server sent it. */
export async function costOf(tools: Tool | Tool[]): Promise<Cost> {
  const text = JSON.stringify(Array.isArray(tools) ? tools.map(definitionOf) : definitionOf(tools));
  return { characters: text.length, tokens: (await tokenizer())(text) };
}

/** What a server adds to every request: the tools that a model is offered, and its instructions. */
export async function serverCost(
  tools: Tool[],
  instructions?: string,
): Promise<Cost & { instructionsCost?: Cost }> {
  const cost = await costOf(tools);
  if (!instructions) return cost;
  const own = { characters: instructions.length, tokens: (await budgetCounter())(instructions) };
  return {
    characters: cost.characters + own.characters,
    tokens: cost.tokens + own.tokens,
    instructionsCost: own,
  };
}

function definitionOf({ name, description, inputSchema }: Tool): object {
  return { name, description, input_schema: inputSchema };
}
