// Settles where a tool that stores text under a title puts it, and whether that replaces what is
// there. A small model often gets both wrong while it writes a call, so it is asked each on its own.
import { isObject } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { isFreeText, type ToolDefinition } from "./grammar.ts";
import { pairOf } from "./guided-prompts.ts";
import type { Intent } from "./intent.ts";
import type { Call } from "./reply.ts";

/** A path or an id can't be taken from the user's words as they stand, but a title can. */
const TITLE_ARGUMENT = /^(title|name)$/i;

/** A longer list is not one of manners, and each choice costs a question to the model. */
const MAX_CHOICES = 5;

/** A tool's argument for the title, and its setting with the choices that replace and that add. */
interface Store {
  title: string;
  setting: string;
  usual: unknown;
  replacing: unknown;
  adding: unknown;
}

/** The calls as they should be sent, and whether they all add. Other tools' calls are unchanged. */
export async function settlePlacement(
  calls: Call[],
  tool: ToolDefinition,
  request: string,
  intent: Intent,
): Promise<{ calls: Call[]; onlyAdd: boolean }> {
  const store = await asStore(tool, intent);
  if (!store) return { calls, onlyAdd: false };
  // To take a line out, the model would write the whole text again, which it has not read.
  if ((await intent.ofRemoval(request)) > 0) return { calls: [], onlyAdd: false };

  const { title, setting, usual, replacing, adding } = store;
  const chosen = (call: Call): unknown => Reflect.get(call.arguments, setting) ?? usual;
  const manner = await intent.manner(request);
  const [written, ...others] = new Set(
    calls.map((call) => String(Reflect.get(call.arguments, title))),
  );
  // The second answer can be wrong too, so it never chooses what is replaced.
  const better =
    written && others.length === 0 && manner !== "overwrite"
      ? await betterTitle(written, request, manner === "create", intent)
      : undefined;
  for (const call of calls) {
    if (better) Reflect.set(call.arguments, title, better);
    // Both answers must agree before anything is replaced.
    const isAgreed = manner === "overwrite" && chosen(call) === replacing;
    // Any other choice, such as to put the text first, is left as the model wrote it.
    if (!isAgreed && [usual, replacing, adding].includes(chosen(call)))
      Reflect.set(call.arguments, setting, manner === "create" ? usual : adding);
  }
  return { calls, onlyAdd: calls.every((call) => chosen(call) === adding) };
}

/** The user's own name for the place, if the model made up a title, or cut the name badly. */
async function betterTitle(
  written: string,
  request: string,
  isNew: boolean,
  intent: Intent,
): Promise<string | undefined> {
  const isTyped = request.includes(written);
  const isPath = /[\\/]|\.\w+$/.test(written);
  if (isPath || (isTyped && isNew)) return undefined;
  const place = await intent.placeIn(request);
  if (!place || place.toLowerCase() === written.toLowerCase()) return undefined;
  // A typed title that begins with the place's name may well be the whole of it.
  const isBadlyCut = place.includes(written) || written.indexOf(place) > 0;
  return !isTyped || isBadlyCut ? place : undefined;
}

/** A tool that replaces by default is no such store: it may write files that an addition would break. */
async function asStore({ parameters }: ToolDefinition, intent: Intent): Promise<Store | undefined> {
  const properties = propertiesOf(parameters);
  const [title = "", ...others] = requiredOf(parameters).map(String);
  if (!TITLE_ARGUMENT.test(title) || !isFreeText(properties[title]) || others.length === 0)
    return undefined;

  for (const [setting, schema] of Object.entries(properties)) {
    if (!isObject(schema) || !("default" in schema)) continue;
    const { default: usual, enum: choices } = schema;
    if (!Array.isArray(choices) || choices.length > MAX_CHOICES) continue;
    const choiceThat = async (effect: "destroys" | "adds"): Promise<unknown> => {
      // The default is tried last, since a choice that only creates also seems to add.
      for (const choice of [...choices.filter((each) => each !== usual), usual])
        if (await intent.hasEffect(pairOf(setting, choice), effect)) return choice;
      return undefined;
    };
    const replacing = await choiceThat("destroys");
    const adding = replacing && replacing !== usual && (await choiceThat("adds"));
    if (adding) return { title, setting, usual, replacing, adding };
  }
  return undefined;
}
