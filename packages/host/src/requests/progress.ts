import type { Progress } from "@modelcontextprotocol/client";
import { startOfPartialSecret } from "../secrets.ts";

const MIN_MILLISECONDS_APART = 500;
const MAX_CHARACTERS = 200;

/** Puts a call's progress into words, no faster than a person can read them. */
export function progressReporter(
  name: string,
  report: (text: string) => void,
): (progress: Progress) => void {
  let last = Number.NEGATIVE_INFINITY;
  return ({ progress, total, message }) => {
    // The SDK's own report that it is about to ask the user something.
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

/** The cut never leaves the first half of a secret, which nothing would then recognise. */
function shortened(message: string): string {
  if (message.length <= MAX_CHARACTERS) return message;
  const start = message.slice(0, MAX_CHARACTERS);
  return start.slice(0, startOfPartialSecret(start));
}
