import type { Client, Prompt } from "@modelcontextprotocol/client";

/**
 * Pairs the values with the prompt's arguments in order. Throws if there are too few or too many.
 */
function bind({ name, arguments: wanted = [] }: Prompt, values: string[]): Record<string, string> {
  const takes = `${name} takes: ${wanted.map((each) => each.name).join(", ") || "nothing"}.`;
  const bound: Record<string, string> = {};
  for (const argument of wanted) {
    const value = values.shift();
    if (value !== undefined) bound[argument.name] = value;
    else if (argument.required) throw new Error(`A value is missing. ${takes}`);
  }
  if (values.length > 0) throw new Error(`That is too many values. ${takes}`);
  return bound;
}

export async function route(line: string, client: Client): Promise<string> {
  if (!/^\/prompt(\s|$)/.test(line)) return line;
  const typed = line.match(/"[^"]*"|\S+/g) ?? [];
  const [, name = "", ...values] = typed.map((word) => word.replace(/^"(.*)"$/, "$1"));

  const byName = new Map((await client.listPrompts()).prompts.map((each) => [each.name, each]));
  const prompt = byName.get(name);
  if (!prompt) throw new Error(["These are the prompts:", ...byName.keys()].join("\n- "));

  let text = "";
  const result = await client.getPrompt({ name, arguments: bind(prompt, values) });
  for (const { content } of result.messages) if ("text" in content) text += `${content.text}\n\n`;
  return text;
}
