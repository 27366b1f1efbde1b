import type { Progress } from "@modelcontextprotocol/client";
import { startOfPartialSecret } from "../secrets.ts";

const MIN_MILLISECONDS_APART = 500;
const MAX_CHARACTERS = 200;

/** Reports a call's progress as text, no faster than a person can read it. */
export function progressReporter(
  name: string,
  report: (text: string) => void,
): (progress: Progress) => void {
  let last = Number.NEGATIVE_INFINITY;
  return ({ progress, total, message }) => {
    // The SDK sends this report itself just before it asks the user something. It is not the
    // server's progress.
    if (message?.startsWith("Fulfilling input required")) return;
    if (performance.now() - last < MIN_MILLISECONDS_APART) return;
    last = performance.now();
    const text = [
      `${name}:`,
      message && shortened(message),
      total ? `${progress}/${total}` : progress,
    ];
    report(text.filter((part) => part !== undefined).join(" "));
  };
}

/**
 * Shortens a message without cutting through a secret, since half of a secret would not be
 * recognised and hidden.
 */
function shortened(message: string): string {
  if (message.length <= MAX_CHARACTERS) return message;
  const start = message.slice(0, MAX_CHARACTERS);
  return start.slice(0, startOfPartialSecret(start));
}
