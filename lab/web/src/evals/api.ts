// The routes of the Evals view. The lab keeps the results that were opened, so that they outlast a
// reload however large they are.
import { randomUUID } from "node:crypto";
import { UsageError } from "@larkspur/platform/errors";
import type { Hono } from "hono";
import * as z from "zod";
import { routesOn } from "../route.ts";
import { type Results, readResults, type ShownRun, type Summary } from "./results.ts";

export interface EvalReplies {
  "evals/open": { id: string };
  "evals/summary": Summary & { id: string; file: string };
  /** For each side, the task's runs with their transcripts. */
  "evals/task": ShownRun[][];
}

const MAX_KEPT = 5;

export function evalRoutes(app: Hono): void {
  const route = routesOn<EvalReplies>(app);
  let kept: (Results & { id: string; file: string })[] = [];
  const find = (id: string): (typeof kept)[number] => {
    const found = kept.find((each) => each.id === id);
    if (!found) throw new UsageError("The lab no longer has those results. Open their file again.");
    return found;
  };

  route("evals/open", { file: z.string(), text: z.string() }, ({ file, text }) => {
    const id = randomUUID();
    kept = [{ id, file, ...readResults(text) }, ...kept].slice(0, MAX_KEPT);
    return { id };
  });
  route("evals/summary", { id: z.string() }, ({ id }) => ({
    id,
    file: find(id).file,
    ...find(id).summary,
  }));
  route("evals/task", { id: z.string(), task: z.number() }, ({ id, task }) =>
    find(id).runs.map((side) => side.get(task) ?? []),
  );
}
