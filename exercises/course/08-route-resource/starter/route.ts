import type { Client } from "@modelcontextprotocol/client";

/** Asks the user a question, and returns their answer, or undefined at the end of input. */
export type Ask = (question: string) => Promise<string | undefined>;

/** Turns a typed line into the message for the model. If it throws, the user sees the error. */
export async function route(line: string, _client: Client, _ask: Ask): Promise<string> {
  // `client.readResource({ uri })` gives `contents`, a list of blocks that have `text` or `blob`.
  return line;
}
