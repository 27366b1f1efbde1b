// Loads an exercise's checks. They are code, and run with the user's rights.
import { registerHooks } from "node:module";
import { pathToFileURL } from "node:url";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { readTextFile } from "@larkspur/platform/files";
import { transform } from "sucrase";
import * as z from "zod";
import type { Bench, Check } from "./api.ts";
import type { Exercise } from "./course.ts";

const FORMAT_VERSION = 1;
const MAX_MEGABYTES = 10;

const checkList = z
  .array(
    z.object({
      name: z.string().min(1),
      hint: z.string().min(1),
      run: z.custom<Check["run"]>((value) => typeof value === "function"),
    }),
  )
  .min(1);

export async function loadChecks({ checksFile }: Exercise, bench: Bench): Promise<Check[]> {
  try {
    const { default: describe, version = FORMAT_VERSION } = await importModule(checksFile);
    if (version !== FORMAT_VERSION)
      throw new Error(`they are of version ${version}, which needs a newer Larkspur`);
    if (typeof describe !== "function") throw new Error("the default export must be a function");

    const checks = checkList.safeParse(await describe(bench)).data;
    if (!checks) throw new Error("the function must return one or more { name, hint, run }");
    return checks;
  } catch (error) {
    const problem = messageOf(error).replace(/\.$/, "");
    throw new UsageError(`The checks in ${checksFile} can't be used: ${problem}.`);
  }
}

/**
 * Imports a file after stripping its types. Node won't strip them below `node_modules`, where an
 * installed Larkspur is.
 */
async function importModule(file: string): Promise<Record<string, unknown>> {
  const { href } = pathToFileURL(file);
  const { code: source } = transform(await readTextFile(file, MAX_MEGABYTES), {
    transforms: ["typescript"],
    disableESTransforms: true,
  });
  const hooks = registerHooks({
    resolve: (specifier, context, next) =>
      specifier === href ? { url: href, shortCircuit: true } : next(specifier, context),
    load: (url, context, next) =>
      url === href ? { format: "module", source, shortCircuit: true } : next(url, context),
  });
  return import(href).finally(() => hooks.deregister());
}
