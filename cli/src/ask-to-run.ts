// Asks in the lab's terminal whether to run a command that was typed on its page.
import { createInterface, type Interface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Program } from "@larkspur/host/entry";
import { revealed } from "@larkspur/platform/printable";

/** How many milliseconds it takes to read the keys that were pressed before the question. */
const TYPED_AHEAD_MS = 200;

/** Returns whether the user agreed. `signal` withdraws the question. */
export async function askToRun({ command, args }: Program, signal: AbortSignal): Promise<boolean> {
  // A "y" that was typed earlier is still waiting in the terminal, and must not count.
  const earlier = openTerminal();
  await sleep(TYPED_AHEAD_MS);
  earlier.close();

  console.error(
    [
      "\nThe lab's page asks to run this command, with all your rights:",
      `  ${[command, ...args].map(exactly).join(" ")}`,
      `in ${exactly(process.cwd())}`,
    ].join("\n"),
  );
  const terminal = openTerminal(process.stderr);
  // Ctrl-D rejects the question, as the signal does.
  const answer = await terminal.question("Run it? [y/N] ", { signal }).catch(() => "");
  terminal.close();
  const isAgreed = /^y(es)?$/i.test(answer.trim());
  console.error(
    isAgreed
      ? "It is added."
      : `It was not run${signal.aborted ? ", since the question was withdrawn" : ""}.`,
  );
  return isAgreed;
}

function openTerminal(output?: NodeJS.WriteStream): Interface {
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  // Readline takes Ctrl-C for itself, and the lab must still close its servers.
  return terminal.on("SIGINT", () => process.emit("SIGINT", "SIGINT"));
}

/** A word in a form that shows where it ends and all that it holds, and that can't act on the terminal. */
function exactly(word: string): string {
  return /^[\w./:@=+-]+$/.test(word) ? word : revealed(JSON.stringify(word));
}
