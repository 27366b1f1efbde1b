// Loads an exercise's checks. They are code, and run with the user's rights.
import { registerHooks } from "node:module";
import { pathToFileURL } from "node:url";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { readTextFile } from "@larkspur/platform/files";
import { transform } from "sucrase";
import * as z from "zod";
import type { Bench, Check } from "./api.ts";

const FORMAT_VERSION = 1;
const MAX_MEGABYTES = 10;

const check = z.looseObject({
  name: z.string().min(1),
  hint: z.string().min(1),
  pythonHint: z.string().min(1).optional(),
  points: z.number().min(0).default(1),
  run: z.custom<Check["run"]>((value) => typeof value === "function"),
});
const KEYS = Object.keys(check.shape);

export type LoadedCheck = z.infer<typeof check>;

export async function loadChecks(file: string, bench: Bench): Promise<LoadedCheck[]> {
  try {
    const { default: describe, version = FORMAT_VERSION } = await importModule(file);
    if (version !== FORMAT_VERSION)
      throw new Error(`they are of version ${version}, which needs a newer Larkspur`);
    if (typeof describe !== "function") throw new Error("the default export must be a function");

    const { data, error } = z
      .array(check)
      .min(1)
      .safeParse(await describe(bench));
    if (data) return data;
    const [index, key] = error.issues[0]?.path ?? [];
    if (key === "points")
      throw new Error(`the points of check ${Number(index) + 1} must be a number, 0 or more`);
    const culprit = key ? `, and check ${Number(index) + 1} has no usable ${String(key)}` : "";
    throw new Error(`the function must return one or more { name, hint, run }${culprit}`);
  } catch (error) {
    const problem = messageOf(error).replace(/\.$/, "");
    throw new UsageError(`The checks in ${file} can't be used: ${problem}.`);
  }
}

/** A warning for each key that means nothing, since a misspelt `points` would change the marks. */
export function unknownKeys(file: string, checks: LoadedCheck[]): string[] {
  return checks.flatMap((each) =>
    Object.keys(each)
      .filter((key) => !KEYS.includes(key))
      .map(
        (key) =>
          `${file}: the check "${each.name}" has the unknown key "${key}", which is ignored. The keys are ${KEYS.join(", ")}.`,
      ),
  );
}

const sources = new Map<string, string>();
let imports = 0;

/**
 * Imports a file after stripping its types. Node won't strip them below `node_modules`, where an
 * installed Larkspur is. Each import is a new module, so answers that are graded at once share none
 * of its variables.
 */
async function importModule(file: string): Promise<Record<string, unknown>> {
  const source =
    sources.get(file) ??
    transform(await readTextFile(file, MAX_MEGABYTES), {
      transforms: ["typescript"],
      disableESTransforms: true,
    }).code;
  sources.set(file, source);

  const href = `${pathToFileURL(file).href}?${imports++}`;
  const hooks = registerHooks({
    resolve: (specifier, context, next) =>
      specifier === href ? { url: href, shortCircuit: true } : next(specifier, context),
    load: (url, context, next) =>
      url === href ? { format: "module", source, shortCircuit: true } : next(url, context),
  });
  return import(href).finally(() => hooks.deregister());
}
