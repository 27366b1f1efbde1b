import type { Client } from "@modelcontextprotocol/client";

/** Asks the user a question, and returns their answer, or undefined at the end of input. */
export type Ask = (question: string) => Promise<string | undefined>;

/** Turns a typed line into the message for the model. If it throws, the user sees the error. */
export async function route(line: string, client: Client, ask: Ask): Promise<string> {
  const [command, uri] = line.split(/\s+/);
  if (command !== "/resource") return line;
  if (!uri) throw new Error("Usage: /resource URI");

  // Read first, so that the user is not asked about something that isn't there.
  const { contents } = await client.readResource({ uri });
  const text = contents.flatMap((content) => ("text" in content ? content.text : [])).join("\n");

  const task = await ask("What should I do with it? ");
  const ending = task ? `TASK: ${task}` : "Acknowledge this content, and keep it in mind.";
  return `CONTEXT from ${uri}:\n${text}\n\n${ending}`;
}
