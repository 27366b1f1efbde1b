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
  /** The message, from values that include every required argument. */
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

/** A name as it is compared. Normalizing a run of combining marks takes quadratic time, hence the limit. */
export function normalName(name: string, line: number): string {
  if (name.length <= MAX_NAME_LENGTH) return name.normalize();
  throw new PromptError(line, `a name may have ${MAX_NAME_LENGTH} characters at most. Shorten it.`);
}

export function userMessage(text: string): GetPromptResult {
  return { messages: [{ role: "user", content: { type: "text", text } }] };
}
