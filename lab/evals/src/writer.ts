// Asks a model to write some text, for `eval draft` and `eval improve`. It is offered no tool.
import { ownFieldsOf } from "@larkspur/client/messages";
import type { Tool } from "@larkspur/host/lists";
import { anySignal } from "@larkspur/platform/async";
import type { Journal } from "./journal.ts";
import type { OpenModel } from "./model.ts";

/** The most of a tool's definition that a prompt quotes, so that it fits a small model's context. */
const DEFINITION_CHARACTERS = 6000;

/** Gives the model's reply to a prompt, or its first `most` characters, since a small model may never stop. */
export type Writer = (prompt: string, most: number) => Promise<string>;

export function writerOf(
  { chat }: OpenModel,
  settings: { journal: Journal; signal: AbortSignal; redact: (text: string) => string },
): Writer {
  const { journal, signal, redact } = settings;
  return (prompt, most) =>
    journal.once([prompt, most], async () => {
      const cut = new AbortController();
      const options = { signal: anySignal(cut.signal, signal), mayStartOver: true };
      let text = "";
      try {
        for await (const chunk of await chat.stream(redact(prompt), options)) {
          text = ownFieldsOf(chunk).startsOver ? "" : text + chunk.text;
          if (text.length >= most) break;
        }
      } finally {
        cut.abort();
      }
      return redact(text).slice(0, most).toWellFormed();
    });
}

/** A tool as a prompt quotes it. */
export function quoted({ name, description, inputSchema }: Tool): string {
  const { $schema: _, ...schema } = inputSchema;
  return `Tool: ${name}\nDescription: ${description ?? "(none)"}\nArguments: ${JSON.stringify(schema)}`
    .slice(0, DEFINITION_CHARACTERS)
    .toWellFormed();
}
