import type { OfferedTool } from "../catalog/catalog.ts";
import type { OnProgress } from "../events.ts";
import type { Message, ToolCall } from "../threads/message.ts";

export interface ModelRequest {
  instructions: string;
  /** The date, and what was left out of `messages`. It changes, so it is kept apart. */
  note?: string;
  messages: Message[];
  tools: OfferedTool[];
  signal: AbortSignal;
  /** Given each piece of the answer as it arrives. */
  onText: (text: string) => void;
  onProgress?: OnProgress;
}

export interface Reply {
  text: string;
  calls: ToolCall[];
  usage?: { inputTokens: number; outputTokens: number };
  /** What stopped the reply, if the model had not finished it. */
  cutShort?: string;
}

/** What most current models take. */
export const LARGE_CONTEXT = 128_000;

export const OTHER_MODELS =
  "For another model, set OPENAI_API_KEY, or use --model ollama:NAME or --model local:FILE. With --model manual, you play the model.";

/** Counts tokens as one model does. */
export interface Meter {
  text: (text: string) => number;
  /** What offering these tools adds to a request. */
  tools: (tools: OfferedTool[]) => number;
  /** What surrounds each message and call. */
  framing: number;
}

export interface Model {
  /** Says what answers. A stand-in says that it is one. */
  label: string;
  /** Set if no model answers. Its replies then carry the label in the thread. */
  standIn?: boolean;
  /** Without it, budgets count as OpenAI's models do. */
  meter?: Meter;
  /** Used unless `--context-tokens` is given. */
  contextTokens: number;
  /** A failure's message is one line that names the cause and the fix. */
  reply: (request: ModelRequest) => Promise<Reply>;
}

export function systemText({
  instructions,
  note,
}: Pick<ModelRequest, "instructions" | "note">): string {
  return note ? `${instructions} ${note}` : instructions;
}
