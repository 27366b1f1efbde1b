// Asking before a download, and showing its progress. Both use stderr, and leave stdout for results.
import { createInterface } from "node:readline/promises";
import { UsageError } from "@larkspur/platform/errors";

/** Prints `needs`, which says what would be downloaded, and asks the user. With no terminal, `--yes` is required. */
export async function agreeToDownload(needs: string, yes: boolean | undefined): Promise<boolean> {
  if (!yes && !process.stdin.isTTY) throw new UsageError(`${needs} Add --yes to download it.`);
  console.error(needs);
  if (yes) return true;

  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C stops the command, as it does at any other time. Ctrl-D rejects the question.
  terminal.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  const answer = await terminal.question("Download? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Prints progress: on one updating line in a terminal, and otherwise as a line for every 10%. */
export function progressMeter(label: string): (done: number, total: number) => void {
  const { isTTY } = process.stderr;
  let shown = -1;
  return (done, total) => {
    const percent = total > 0 ? Math.min(Math.floor((100 * done) / total), 100) : 100;
    const step = isTTY ? percent : Math.floor(percent / 10);
    if (step === shown) return;
    shown = step;
    process.stderr.write(`${label} ${percent}%${isTTY && percent < 100 ? "\r" : "\n"}`);
  };
}
