import type { GetPromptResult } from "@modelcontextprotocol/server";

export interface Argument {
  name: string;
  description?: string;
  required: boolean;
}

export interface Prompt {
  name: string;
  title?: string;
  description?: string;
  arguments: Argument[];
  /** The encoding that its file was read in, if that is not Unicode. */
  encoding?: string;
  /** Returns the prompt's message. `values` must include every required argument. */
  write: (values: Map<string, string>) => string;
}

/** A fault in a prompt's file. The message says how to fix it. */
export class PromptError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export const MAX_NAME_LENGTH = 255;

/** Normalizes a name for comparison. Its length is limited, since a run of combining marks takes quadratic time. */
export function normalName(name: string, line: number): string {
  if (name.length <= MAX_NAME_LENGTH) return name.normalize();
  throw new PromptError(line, `a name may have ${MAX_NAME_LENGTH} characters at most. Shorten it.`);
}

export function userMessage(text: string): GetPromptResult {
  return { messages: [{ role: "user", content: { type: "text", text } }] };
}
