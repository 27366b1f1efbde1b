// Checks the options of `createGraph`.
import { checkOptions, UsageError } from "@larkspur/platform/errors";
import * as z from "zod";
import type { GraphOptions } from "./context.ts";
import { checkExtraTools } from "./extra-tools.ts";

/** An object is recognised by a method, since its class may come from another copy of its package. */
const withMethod = (name: string): z.ZodType => z.object({ [name]: z.function() });
const text = z.string().trim().min(1);

const OPTIONS = z.object({
  host: withMethod("catalog").describe("the result of await connect(…)"),
  model: withMethod("stream").describe("a LangChain chat model, not its name"),
  checkpointer: withMethod("getTuple").describe("one of LangGraph's, such as new MemorySaver()"),
  approve: z
    .union([z.enum(["ask", "all", "none"]), z.function()])
    .describe('"ask", "all", "none" or a function'),
  extraTools: z
    .array(z.object({ name: z.string(), invoke: z.function(), schema: z.object({}) }))
    .describe("an array of LangChain tools, such as [tool(…)]"),
  tools: z.enum(["all", "relevant"]),
  contextTokens: z.int().min(1).describe("a whole number from 1 up"),
  system: text.describe("some text"),
  resultsFolder: text.describe("a folder's path"),
  marksFolder: text.describe("a folder's path"),
  unattended: z.boolean().describe("true or false"),
  aroundNode: z.function().describe("a function"),
  cancel: withMethod("throwIfAborted").describe("an AbortSignal"),
} satisfies Record<keyof GraphOptions, z.ZodType>);

export function checkGraphOptions(options: GraphOptions): void {
  checkOptions("createGraph", options, OPTIONS);
  for (const name of ["host", "model"] as const)
    if (!options[name])
      throw new UsageError(`createGraph needs a "${name}": ${OPTIONS.shape[name].description}.`);
  checkExtraTools(options);
}
