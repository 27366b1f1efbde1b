// `larkspur eval draft`.
import { paragraph } from "@larkspur/compare/layout";
import { draft } from "@larkspur/evals/draft";
import { offeredTools } from "@larkspur/evals/fixture";
import { writerOf } from "@larkspur/evals/writer";
import type { ServerEntry } from "@larkspur/host/entry";
import { UsageError } from "@larkspur/platform/errors";
import { count } from "@larkspur/platform/format";
import { newFile } from "./new-file.ts";
import { type EvalOptions, fixtureOptions, withModel } from "./with-model.ts";

export async function runDraft(
  entry: ServerEntry,
  flags: Omit<EvalOptions, "servers"> & { out: string; count: number },
): Promise<void> {
  const options = { ...flags, servers: [entry] };
  const save = newFile(options.out);
  const settings = fixtureOptions(options);
  const tools = await offeredTools(entry, settings);
  if (tools.length === 0)
    throw new UsageError(`${entry.name} offers a model no tool, so there is nothing to ask for.`);

  await withModel("draft", options, async (model, shared) => {
    const { tasks, dropped, uncovered } = await draft(tools, {
      ...shared,
      count: options.count,
      author: model.chat.label.replace(/ at \S+$/, ""),
      write: writerOf(model, { ...settings, ...shared }),
      onProgress: (kept) => console.error(`[${kept}/${options.count}] tasks written`),
    });
    const drops = Object.entries(dropped).map(([reason, number]) => `${number} ${reason}`);
    const dropNote = drops.length > 0 ? ` Of those that were dropped, ${drops.join(", ")}.` : "";
    const withTool = tasks.filter(({ expect }) => "tool" in expect).length;
    if (withTool === 0)
      throw new UsageError(
        `The model wrote no usable task for any tool, so there is no file.${dropNote} Try a stronger --model.`,
      );

    save(`[\n${tasks.map((task) => `  ${JSON.stringify(task)}`).join(",\n")}\n]\n`);
    const lines = [
      `Wrote ${count(tasks.length, "model-written task")} to ${options.out}: ${withTool} for a tool, and ${tasks.length - withTool} for none.${dropNote}`,
      tasks.length < options.count &&
        `You asked for ${options.count}, but the model had nothing more that could be kept.`,
      uncovered.length > 0 && `There is no task for ${uncovered.join(", ")}.`,
      "Read them before you rely on them, since a model's labels can be wrong.",
    ];
    console.log(lines.flatMap((line) => (line ? paragraph(line) : [])).join("\n"));
  });
}
