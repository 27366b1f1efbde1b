// `larkspur eval improve`.
import { checkFirstCall, checkTools } from "@larkspur/evals/check";
import { readTasks } from "@larkspur/evals/file";
import { improve } from "@larkspur/evals/improve";
import { describeImprovement } from "@larkspur/evals/improvement-text";
import type { ServerEntry } from "@larkspur/host/entry";
import { jsonLine } from "@larkspur/host/json-lines";
import { VARIANT, type Variant, variantTarget } from "@larkspur/host/variant";
import { UsageError } from "@larkspur/platform/errors";
import { newFile } from "./new-file.ts";
import { DEFAULT_LIMITS } from "./options.ts";
import { printedProgress } from "./progress.ts";
import { type EvalOptions, fixtureOptions, withModel } from "./with-model.ts";

/** Returns the exit status, which is 0 only if the variant file was written. */
export async function runImprove(
  typed: string,
  entry: ServerEntry,
  flags: Omit<EvalOptions, "servers"> & { tasks: string; out: string; json?: boolean },
): Promise<number> {
  const options = { ...flags, servers: [entry], firstCall: true };
  const { out, servers } = options;
  if (!VARIANT.test(out))
    throw new UsageError(
      "--out takes a name that ends in .variant.json, by which a target is known for a variant file.",
    );
  const target = variantTarget(typed, entry, out);
  const tasks = await readTasks(options.tasks);
  checkFirstCall(tasks);
  const save = newFile(out);
  const settings = { ...fixtureOptions(options), ...DEFAULT_LIMITS };
  await checkTools(tasks, { ...settings, servers });

  return withModel("improve", options, async (model, shared) => {
    const progress = printedProgress(settings.redact);
    const result = await improve(tasks, entry, model, { ...settings, ...shared, progress });
    const variant: Variant = { version: 1, ...target, tools: result.changes };
    if (result.isBetter) save(`${JSON.stringify(variant, null, 2)}\n`);
    process.stdout.write(options.json ? jsonLine(result) : `${describeImprovement(result, out)}\n`);
    return result.isBetter ? 0 : 1;
  });
}
