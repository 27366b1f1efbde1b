// Asks the user whether to use a `.env` file. The question goes to stderr, which leaves stdout for results.
import { createInterface } from "node:readline/promises";
import { HIDDEN, hideSecrets, redactor, secretsIn } from "@larkspur/host/secrets";
import { fileProblem, UsageError } from "@larkspur/platform/errors";
import { revealed } from "@larkspur/platform/printable";
import type { Agreement } from "./agreement.ts";

/** The most of a value that is shown, since a long one could push the others off the screen. A host name is never longer. */
const MAX_CHARACTERS = 300;

/** Returns whether the user agreed, and records it if so. With no terminal it throws, and names the variables in `used`. */
export async function askAboutEnvFile(
  agreement: Agreement,
  used: string[],
  mayAsk: boolean,
): Promise<boolean> {
  const file = oneLine(agreement.file);
  if (!mayAsk || !process.stdin.isTTY || !process.stderr.isTTY) {
    throw new UsageError(
      `${file} sets ${used.join(", ")}, and you have not agreed to its values. Read the file, and then set LARKSPUR_DOTENV=on to use it, or LARKSPUR_DOTENV=off to ignore it.`,
    );
  }

  const entries = Object.entries(agreement.values);
  hideSecrets(entries.flatMap(([name, value]) => (isKey(name) ? value : [])));
  const width = Math.max(...entries.map(([name]) => name.length));
  console.error(
    [
      `${file} has settings that you have not agreed to:`,
      ...entries.map(([name, value]) => `  ${name.padEnd(width)}  ${oneLine(shown(name, value))}`),
      "They choose who gets your messages and notes, so agree only if you know where the file came from.",
    ].join("\n"),
  );

  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => process.exit(130));
  // Ctrl-D rejects the question.
  const answer = await terminal.question("Use them, until they change? [y/N] ").catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) {
    console.error("Going on without the file. LARKSPUR_DOTENV=off ignores it with no question.");
    return false;
  }

  try {
    agreement.record();
  } catch (error) {
    console.error(
      `Warning: you will be asked again, since ${oneLine(agreement.recordFile)} can't be written: ${fileProblem(error)}.`,
    );
  }
  return true;
}

function isKey(name: string): boolean {
  return name.endsWith("_KEY");
}

/** A value as the question shows it. Keys are hidden, but never an address's host, even if a key equals it. */
function shown(name: string, value: string): string {
  if (isKey(name)) return HIDDEN;
  if (!/_(URL|HOST)$/.test(name)) return value;
  const isBareHost = name.endsWith("_HOST") && !value.includes("://");
  const url = URL.parse(isBareHost ? `http://${value.trim().replace(/^:/, "127.0.0.1:")}` : value);
  if (!url?.host) return "(not an address)";
  hideSecrets(secretsIn("url", url.href));
  return `${url.protocol}//${url.host}${redactor([])(url.pathname).replace(/\/$/, "")}`;
}

function oneLine(text: string): string {
  const line = revealed(text).replace(/\s+/g, " ");
  return line.length > MAX_CHARACTERS ? `${line.slice(0, MAX_CHARACTERS)}…` : line;
}
