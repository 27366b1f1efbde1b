// The events and questions of a chat. The terminal and `--json` are two ways to show them.

export type Question =
  /** What to do with a resource that was just read. */
  | { kind: "task"; text: string; uri: string }
  | {
      kind: "approval";
      text: string;
      server: string;
      tool: string;
      arguments: unknown;
      isScratch?: true;
    }
  /**
   * A server's own question, one field at a time. A client that can show forms gets the whole
   * `schema`, or a `url`.
   */
  | {
      kind: "elicitation";
      text: string;
      server: string;
      schema?: Record<string, unknown>;
      url?: string;
    }
  /** Whether to fetch what a local model needs. */
  | { kind: "download"; text: string }
  /** The user plays the model. */
  | { kind: "model"; text: string };

const APPROVALS: [answer: string, typed: RegExp][] = [
  ["once", /^(y|yes|o|once)$/i],
  ["always", /^(a|always)$/i],
  ["no", /^(n|no)$/i],
];

/** The answer to an approval that a typed line stands for, if any. */
export function approvalIn(line: string): string | undefined {
  return APPROVALS.find(([, typed]) => typed.test(line))?.[0];
}

/** The tokens of one turn, over all its requests. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** True where no service counted them, and four characters were taken for a token. */
  estimated: boolean;
}

/**
 * Reported when only the relevant tools are sent. At a turn's end, the tokens are totals over its
 * requests.
 */
export interface ToolUsage {
  /** How many of the servers' tools were sent, besides `find_tools`, and how many there are. */
  sent: number;
  of: number;
  /**
   * The tokens of the definitions that were sent, and how many more it would have taken to send
   * them all.
   */
  tokens: number;
  savedTokens: number;
}

export type ChatEvent =
  /** A piece of the model's answer. */
  | { type: "text"; text: string }
  /** `name` is what the model called. `server` and `tool` are where that leads, if anywhere. */
  | {
      type: "tool_call";
      id: string;
      name: string;
      server?: string;
      tool?: string;
      arguments: unknown;
    }
  | { type: "tool_result"; id: string; name: string; isError: boolean; text: string }
  | ({ type: "question" } & Question)
  /**
   * The level `result` is the output of a command such as `/tools`. A notice with `progress`, from
   * 0 to 1, is about work under way, and the next event replaces it. A notice with `tool` is that
   * tool's own report of its progress, and `id` says of which call.
   */
  | {
      type: "notice";
      level: "result" | "info" | "warning";
      text: string;
      progress?: number;
      tool?: string;
      id?: string;
    }
  | { type: "error"; text: string }
  /** `model` is the label of the model that answered. */
  | {
      type: "turn_end";
      ok: boolean;
      thread: string;
      model: string;
      usage: Usage;
      tools?: ToolUsage;
    };

/** The person at the other end, as a model or a server sees them. */
export interface User {
  /**
   * Whether a person can answer. It is false for piped input, whose lines were written before any
   * question.
   */
  readonly present: boolean;
  tell: (event: ChatEvent) => void;
  /** Resolves to `undefined` if the user cancels or leaves instead of answering. */
  ask: (question: Question, signal: AbortSignal) => Promise<string | undefined>;
}

/** Turns a model's reports of what it is busy with, and what share of that is done, into notices. */
export function progressNotices(tell: User["tell"]): (activity: string, done: number) => void {
  let last = "";
  return (activity, progress) => {
    const text = progress > 0 ? `${activity}… ${Math.floor(progress * 100)}%` : `${activity}…`;
    if (text !== last) tell({ type: "notice", level: "info", text, progress });
    last = text;
  };
}
