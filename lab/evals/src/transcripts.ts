// `--transcripts DIR`: a Markdown file for each run, written as soon as it ends.
import { accessSync, constants, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { threadAsMarkdown } from "@larkspur/client/transcript";
import { codeOf, fileProblem, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { printable } from "@larkspur/platform/printable";
import type { Run, Score } from "./score.ts";
import { describeModel } from "./text.ts";

const TRANSCRIPT_FILE = /^([a-z]-task\d+-run\d+\.md|summary\.txt)$/;

export interface Transcripts {
  add: (letter: string, side: Pick<Score, "server" | "model" | "standIn">, run: Run) => void;
  summarize: (text: string) => void;
}

/**
 * Prepares the folder, so that a problem shows before the first slow task. It refuses one that
 * holds earlier transcripts.
 */
export function openTranscripts(path: string): Transcripts {
  const folder = userPath(path);
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    const earlier = readdirSync(folder).find((name) => TRANSCRIPT_FILE.test(name));
    if (earlier) throw new Error(`it already holds ${earlier}`);
  } catch (error) {
    const problem = codeOf(error) === "EEXIST" ? "it is a file" : fileProblem(error);
    throw new UsageError(`Can't keep the transcripts in ${path}: ${problem}. Name a new folder.`);
  }

  const write = (name: string, text: string): void =>
    writeFileSync(join(folder, name), `${printable(text)}\n`, { mode: 0o600 });
  return {
    add: (letter, side, { task, run, passed, reason, transcript }) => {
      const title = `Task ${task}, run ${run}, on ${side.server}: ${passed ? "passed" : "failed"}`;
      const [heading, ...turn] = threadAsMarkdown(title, [transcript]).split("\n");
      // The reason is indented as a code block, since it may quote a server's text.
      const about = `${describeModel(side)}\n${reason}`.replace(/^/gm, "    ");
      const name = `${letter}-task${String(task).padStart(2, "0")}-run${run}.md`;
      write(name, [heading, "", about, ...turn].join("\n"));
    },
    summarize: (text) => write("summary.txt", text),
  };
}
