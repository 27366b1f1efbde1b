import type { Client } from "@modelcontextprotocol/client";

/** Splits a line at its spaces, but not at those between double quotes. */
export function words(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
}

/** Turns a typed line into the message for the model. If it throws, the user sees the error. */
export async function route(line: string, _client: Client): Promise<string> {
  // `client.listPrompts()` gives `prompts`. Each has a `name`, and may have `arguments`, a list of
  // `{ name, required }`. `client.getPrompt({ name, arguments })` gives `messages`.
  return line;
}
