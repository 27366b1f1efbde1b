import type { Tool } from "../lists.ts";
import { tokenizer } from "./tokens.ts";

export interface Cost {
  characters: number;
  tokens: number;
}

/**
 * What a tool, or a list of tools, adds to every request. It is measured on the server's
 * definitions, as compact JSON.
 */
export async function costOf(tools: Tool | Tool[]): Promise<Cost> {
  // With no tools, a request has no list at all.
  if (Array.isArray(tools) && tools.length === 0) return { characters: 0, tokens: 0 };
  const text = JSON.stringify(Array.isArray(tools) ? tools.map(definitionOf) : definitionOf(tools));
  return { characters: text.length, tokens: (await tokenizer())(text) };
}

function definitionOf({ name, description, inputSchema }: Tool): object {
  return { name, description, input_schema: inputSchema };
}
