import type { Client } from "@modelcontextprotocol/client";

/** Splits a line at its spaces, but not at those between double quotes. */
export function words(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
}

/** Turns a typed line into the message for the model. If it throws, the user sees the error. */
export async function route(line: string, client: Client): Promise<string> {
  const [command, name, ...values] = words(line);
  if (command !== "/prompt") return line;

  const { prompts } = await client.listPrompts();
  const prompt = prompts.find((each) => each.name === name);
  if (!prompt) throw new Error(`Name a prompt: ${prompts.map((each) => each.name).join(", ")}.`);

  const declared = prompt.arguments ?? [];
  const least = declared.filter(({ required }) => required).length;
  if (values.length < least || values.length > declared.length) {
    const usage = declared.map(({ name, required }) => (required ? name : `[${name}]`));
    throw new Error(`Usage: /prompt ${name} ${usage.join(" ")}`);
  }

  const args = Object.fromEntries(values.map((value, i) => [declared[i]?.name, value]));
  const { messages } = await client.getPrompt({ name: prompt.name, arguments: args });
  return messages.map(({ content }) => (content.type === "text" ? content.text : "")).join("\n");
}
