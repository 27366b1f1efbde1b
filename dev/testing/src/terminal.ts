import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, type TestContext } from "vitest";
import { LARKSPUR } from "./program.ts";
import { scratchFolder } from "./scratch.ts";

export interface Terminal {
  /** Types a line and presses Enter. */
  type: (line: string) => void;
  /** Presses keys by tmux's names for them, such as `Tab`, `Up` or `C-c`. */
  press: (...keys: string[]) => void;
  paste: (text: string) => void;
  screen: () => string;
  /** The rows as they are shown, with no wrapped ones joined, and with their colours as escapes. */
  rows: () => string[];
  waitFor: (expected: string | RegExp) => Promise<void>;
}

/** Runs `larkspur ARGS` in a real terminal, as wide as `COLUMNS` says. Skips the test where there is no tmux. */
export function openTerminal(
  { skip }: Pick<TestContext, "skip">,
  args: string[],
  env: Record<string, string> = {},
  program: URL = LARKSPUR,
  cwd?: string,
): Terminal {
  if (spawnSync("tmux", ["-V"]).status !== 0) skip("needs tmux");

  const folder = scratchFolder();
  const { PATH, HOME } = process.env;
  // With no key, the default model would ask for a download.
  const model = "OPENAI_API_KEY" in env ? {} : { LARKSPUR_MODEL: "manual" };
  const tmux = (...words: string[]): string =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(folder, "socket"), ...words], {
      cwd: cwd ?? folder,
      encoding: "utf8",
      env: { PATH, HOME, LANG: "C.UTF-8", LARKSPUR_HOME: folder, ...model, ...env },
    });

  const command = [
    "sh",
    "-c",
    'trap : INT; "$@"; echo "[exit $?]"; read _',
    "sh",
    process.execPath,
    fileURLToPath(program),
  ];
  tmux("new-session", "-d", "-x", env.COLUMNS ?? "120", "-y", "50", ...command, ...args);
  onTestFinished(() => void tmux("kill-server"));

  const screen = (): string =>
    tmux("capture-pane", "-p", "-J", "-S", "-1000").replace(/ +$/gm, "").trimEnd();
  return {
    type: (line) => void tmux("send-keys", "-l", "--", `${line}\r`),
    press: (...keys) => void tmux("send-keys", ...keys),
    paste: (text) => void tmux("set-buffer", text, ";", "paste-buffer", "-p"),
    screen,
    rows: () => tmux("capture-pane", "-p", "-e", "-S", "-1000").trimEnd().split("\n"),
    waitFor: (expected) => expect.poll(screen).toMatch(expected),
  };
}
