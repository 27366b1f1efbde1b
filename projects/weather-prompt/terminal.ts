// Reads the user's lines, typed or piped, and prints what happens.
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";

/** Answers each line until the input ends. An error is printed, and the next line is still read. */
export async function eachLine(answer: (line: string) => Promise<void>): Promise<void> {
  const input = createInterface({ input: stdin, output: stdin.isTTY ? stdout : undefined });
  input.on("SIGINT", () => process.exit(130)).prompt();
  for await (const line of input) {
    if (line.trim()) await answer(line.trim()).catch((error) => say(`Error: ${error.message}`));
    if (stdin.isRaw) input.prompt(); // isRaw is false for a pipe, and once the input has closed.
  }
}

export function show(message: BaseMessage): void {
  if (ToolMessage.isInstance(message)) {
    const outcome = message.status === "error" ? "failed" : "returned";
    const text = message.text.replace(/\s+/g, " ");
    say(`  ${message.name} ${outcome}: ${text.length > 300 ? `${text.slice(0, 300)}…` : text}`);
  } else if (message.text) say(message.text);

  const calls = AIMessage.isInstance(message) ? message.tool_calls : [];
  for (const { name, args } of calls ?? []) say(`  calling ${name} ${JSON.stringify(args)}`);
}

/** Prints text without the API key, which an error may quote, or terminal control characters. */
export function say(text: string): void {
  const key = process.env.OPENAI_API_KEY?.trim() ?? "";
  const hidden = key.length >= 8 ? text.replaceAll(key, "[key]") : text;
  console.log(hidden.replace(/(?![\n\t])\p{Cc}/gu, ""));
}
