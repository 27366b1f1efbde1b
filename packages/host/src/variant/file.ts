// Reads `NAME.variant.json`.
import { isDeepStrictEqual } from "node:util";
import { UsageError } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { readJsonFile } from "@larkspur/platform/json-file";
import type { AppliedVariant, ServerEntry } from "../entry.ts";
import type { Variant } from "./variant.ts";

const FORMAT_VERSION = 1;
const MAX_NESTING = 32;
const KEYS = ["version", "target", "cwd", "config", "tools"];
const REWORDING = ["description", "arguments"];
/** The protocol's rule for the name of a tool. */
const NAME = /^[\w.-]{1,128}$/;

type VariantFile = Omit<AppliedVariant, "base">;

/** Checked by hand, since zod's records drop a tool or argument that is called `__proto__`. */
export async function readVariant(file: string): Promise<VariantFile> {
  const { value, locate, repeatedKeys } = await readJsonFile(file);
  const places: VariantFile["places"] = { target: locate(["target"]) };
  const fault = (path: string[], problem: string): UsageError =>
    new UsageError(`${locate(path)}: ${path.length > 0 ? `${path.join(".")}: ` : ""}${problem}.`);

  const objectAt = (path: string[], found: unknown, shape: string, keys?: string[]): JsonObject => {
    if (!isObject(found)) throw fault(path, `expected ${shape}`);
    const [repeated] = repeatedKeys(path);
    if (repeated !== undefined) throw fault([...path, repeated], "it is given twice. Keep one");
    const unknown = keys && Object.keys(found).find((key) => !keys.includes(key));
    if (unknown !== undefined)
      throw fault([...path, unknown], `there is no such key. The keys are ${keys?.join(", ")}`);
    return found;
  };

  const checkText = (path: string[], found: unknown, what: string): void => {
    if (typeof found !== "string" || !found.trim()) throw fault(path, `expected ${what}`);
  };

  const checkRewording = (path: string[], names: string[], change: JsonObject): void => {
    if (change.description !== undefined && typeof change.description !== "string")
      throw fault([...path, "description"], 'expected some text, or "" for no description');
    if (change.arguments === undefined) return;
    if (names.length > MAX_NESTING)
      throw fault(path.slice(0, 2), `its arguments are nested more than ${MAX_NESTING} deep`);
    const shape = '{"description": "…"}';
    const all = objectAt([...path, "arguments"], change.arguments, `{"NAME": ${shape}}`);
    for (const [name, inner] of Object.entries(all)) {
      const at = [...path, "arguments", name];
      places[JSON.stringify([...names, name])] = locate(at);
      checkRewording(at, [...names, name], objectAt(at, inner, shape, REWORDING));
    }
  };

  if (isObject(value) && typeof value.version === "number" && value.version > FORMAT_VERSION)
    throw new UsageError(
      `${locate(["version"])}: it was written for a newer Larkspur. Update Larkspur to use it.`,
    );
  const top = objectAt([], value, '{"version": 1, "target": "…", "tools": {…}}', KEYS);
  if (top.version !== FORMAT_VERSION) throw fault(["version"], `expected ${FORMAT_VERSION}`);
  checkText(["target"], top.target, 'the server to change, such as "node server.js"');
  if (top.cwd !== undefined) checkText(["cwd"], top.cwd, "the path of a folder");
  if (top.config !== undefined) checkText(["config"], top.config, "the path of a config");
  if (top.cwd && top.config)
    throw fault(["cwd"], 'it does not go with "config", whose entry has a folder of its own');

  const tools = objectAt(["tools"], top.tools, "an object with the changes to each tool, by name");
  for (const [name, written] of Object.entries(tools)) {
    const path = ["tools", name];
    places[JSON.stringify([name])] = locate(path);
    if (written === false) continue;
    const shape = '{"name"?, "description"?, "arguments"?}, or false to hide the tool';
    const change = objectAt(path, written, shape, ["name", ...REWORDING]);
    if (change.name !== undefined && !(typeof change.name === "string" && NAME.test(change.name)))
      throw fault([...path, "name"], "expected 1 to 128 letters, digits, _, - and dots");
    checkRewording(path, [name], change);
  }
  const { target, cwd, config, tools: changes } = top as unknown as Variant;
  return { file, source: { target: target.trim(), cwd, config }, tools: changes, places };
}

/** An entry with the changes that its variant files hold now. Its transport can't change. */
export async function withSavedChanges(entry: ServerEntry): Promise<ServerEntry> {
  const { variant } = entry;
  if (!variant) return entry;
  const saved = await readVariant(variant.file);
  if (!isDeepStrictEqual(saved.source, variant.source))
    throw new UsageError(`${saved.places.target}: the target has changed. Start Larkspur again.`);
  return { ...entry, variant: { ...saved, base: await withSavedChanges(variant.base) } };
}
