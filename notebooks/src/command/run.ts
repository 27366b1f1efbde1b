// `check` and `update`: running notebooks with no browser.

import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileProblem, messageOf } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { writeOutput } from "@larkspur/platform/output";
import { printable } from "@larkspur/platform/printable";
import { execute } from "./execute.ts";
import { machinePath, readNotebook, withModel } from "./files.ts";

export interface RunOptions {
  model?: string;
  /** A folder for the executed copies. */
  out?: string;
  /** Rewrites each notebook with its new outputs. */
  update?: boolean;
}

/** Runs each notebook, goes on past a failure, and returns the exit status. */
export async function runNotebooks(
  files: string[],
  options: RunOptions,
  env: Env,
): Promise<number> {
  if (options.out) await mkdir(options.out, { recursive: true });
  let failed = 0;
  for (const file of files) {
    try {
      await runNotebook(file, options, env);
      console.log(`ok: ${printable(basename(file))}`);
    } catch (error) {
      failed++;
      console.log(`FAILED: ${printable(basename(file))}`);
      console.error(printable(messageOf(error)));
    }
  }
  console.log(`${files.length - failed} passed, ${failed} failed`);
  return failed > 0 ? 1 : 0;
}

async function runNotebook(
  file: string,
  { model, out, update }: RunOptions,
  env: Env,
): Promise<void> {
  const notebook = await readNotebook(file);
  const executed = await execute(
    JSON.stringify(model ? withModel(notebook, model) : notebook),
    env,
  );
  if (out) save(join(out, basename(file)), executed);
  if (!update) return;

  const path = machinePath(executed);
  if (path)
    throw new Error(
      `It holds the path ${path}, so it was left as it was. Show such output with text(), json() or table(), which shorten paths.`,
    );
  save(file, executed);
}

function save(file: string, notebook: string): void {
  try {
    writeOutput(file, notebook);
  } catch (error) {
    throw new Error(`Can't write ${file}: ${fileProblem(error)}.`);
  }
}
