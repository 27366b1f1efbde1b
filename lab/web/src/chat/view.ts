// What the page polls for while it shows a thread.
import type { PendingQuestion } from "./questions.ts";
import type { Step } from "./steps.ts";
import type { Live } from "./transcript.ts";

export interface View extends Live {
  version: number;
  isBusy: boolean;
  /** Whether the thread was left at a question or a task, which a send with no line takes up. */
  isWaiting: boolean;
  steps: Step[];
  /** The latest calls that have an App. */
  apps: { number: number; label: string }[];
  asked?: PendingQuestion;
  outcome?: Outcome;
}

/** How the last send ended. Only the page that made that send acts on this, and it does so once. */
interface Outcome {
  /** The key that the page gave the send. */
  key?: string;
  /** A message that failed before the graph got it. The page puts it back in the message field. */
  unsent?: string;
  /** The thread to which a command has moved. */
  movedTo?: string;
}
