// `--transcripts DIR`: a Markdown file for each run, written as soon as it ends.
import { accessSync, constants, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { threadAsMarkdown } from "@larkspur/client/transcript";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { writeOutput } from "@larkspur/platform/output";
import { printable } from "@larkspur/platform/printable";
import type { Run, Score } from "./score.ts";
import { describeModel } from "./text.ts";

const TRANSCRIPT_FILE = /^[a-z]-task\d+-run\d+\.md$/;
const SUMMARY_FILE = "summary.txt";

export interface Transcripts {
  /** Refuses the transcripts that a stopped command left, unless this command goes on from it. */
  begin: (isResumed: boolean) => void;
  add: (letter: string, side: Pick<Score, "server" | "model" | "standIn">, run: Run) => void;
  summarize: (text: string) => void;
}

/**
 * Prepares the folder, so that a problem shows before the first slow task. It refuses one that
 * holds the transcripts of a finished command.
 */
export function openTranscripts(path: string): Transcripts {
  const folder = userPath(path);
  const refusal = (problem: string): UsageError =>
    new UsageError(`Can't keep the transcripts in ${path}: ${problem}. Name a new folder.`);
  let names: string[];
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    names = readdirSync(folder);
  } catch (error) {
    throw refusal(codeOf(error) === "EEXIST" ? "it is a file" : fileProblem(error));
  }
  if (names.includes(SUMMARY_FILE)) throw refusal(`it already holds ${SUMMARY_FILE}`);

  const write = (name: string, text: string): void => {
    try {
      writeOutput(join(folder, name), `${printable(text)}\n`, 0o600);
    } catch (error) {
      throw new UsageError(`Can't keep the transcripts in ${path}: ${fileProblem(error)}.`);
    }
  };
  return {
    begin: (isResumed) => {
      const earlier = names.find((name) => TRANSCRIPT_FILE.test(name));
      if (earlier && !isResumed) throw refusal(`it already holds ${earlier}`);
    },
    add: (letter, side, { task, run, passed, reason, transcript }) => {
      const title = `Task ${task}, run ${run}, on ${side.server}: ${passed ? "passed" : "failed"}`;
      const [heading, ...turn] = threadAsMarkdown(title, [transcript]).split("\n");
      // The reason is indented as a code block, since it may quote a server's text.
      const about = `${describeModel(side)}\n${reason}`.replace(/^/gm, "    ");
      const name = `${letter}-task${String(task).padStart(2, "0")}-run${run}.md`;
      write(name, [heading, "", about, ...turn].join("\n"));
    },
    summarize: (text) => write(SUMMARY_FILE, text),
  };
}
