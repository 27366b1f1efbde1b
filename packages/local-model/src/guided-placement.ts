// Settles where a tool that stores text puts it, and whether that replaces what is there. A small
// model often gets both wrong while it writes a call, so it is asked each on its own.
import { isObject } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import type { ToolDefinition } from "./grammar.ts";
import { pairOf } from "./guided-prompts.ts";
import type { Intent } from "./intent.ts";
import type { Call } from "./reply.ts";

/** A longer list is not one of manners, and each choice costs a question to the model. */
const MAX_CHOICES = 5;

/** A tool's setting, with its default and the choices that replace and that add. */
interface Manners {
  name: string;
  usual: unknown;
  replacing: unknown;
  adding: unknown;
}

/**
 * Changes the calls in place, and returns whether they all add. A tool is taken to store text if it
 * has a setting with one choice that replaces and another that adds.
 */
export async function settlePlacement(
  calls: Call[],
  tool: ToolDefinition,
  request: string,
  intent: Intent,
): Promise<boolean> {
  const manners = await mannersOf(tool, intent);
  // Where the choices are to add and to remove, "take milk off" must not become an addition.
  if (!manners || (await intent.ofRemoval(request)) > 0) return false;
  await setPlace(calls, tool, request, intent);

  const { name, usual, replacing, adding } = manners;
  const chosen = (call: Call): unknown => Reflect.get(call.arguments, name) ?? usual;

  const manner = await intent.manner(request);
  const safe = manner === "create" && usual !== replacing ? usual : adding;
  for (const call of calls) {
    // Both answers must agree before anything is replaced.
    const isAgreed = manner === "overwrite" && chosen(call) === replacing;
    // Any other choice, such as to put the text first, is left as the model wrote it.
    if (!isAgreed && [usual, replacing, adding].includes(chosen(call)))
      Reflect.set(call.arguments, name, safe);
  }
  return calls.every((call) => chosen(call) === adding);
}

/** The first of several required arguments names the place. A full path to it is left alone. */
async function setPlace(
  calls: Call[],
  tool: ToolDefinition,
  request: string,
  intent: Intent,
): Promise<void> {
  const [key, ...others] = requiredOf(tool.parameters).map(String);
  const given = new Set(calls.map((call): unknown => Reflect.get(call.arguments, key ?? "")));
  const [written] = given;
  if (!key || others.length === 0 || given.size > 1 || typeof written !== "string") return;
  const place = await intent.placeIn(request);
  if (!place || written.toLowerCase().includes(place.toLowerCase())) return;
  for (const call of calls) Reflect.set(call.arguments, key, place);
}

async function mannersOf(tool: ToolDefinition, intent: Intent): Promise<Manners | undefined> {
  for (const [name, schema] of Object.entries(propertiesOf(tool.parameters))) {
    if (!isObject(schema) || !("default" in schema)) continue;
    const choices: unknown = schema.enum;
    if (!Array.isArray(choices) || choices.length > MAX_CHOICES) continue;
    const choiceThat = async (effect: "destroys" | "adds"): Promise<unknown> => {
      // The default is tried last, since a choice that only creates also seems to add.
      for (const choice of [...choices.filter((each) => each !== schema.default), schema.default])
        if (await intent.hasEffect(pairOf(name, choice), effect)) return choice;
      return undefined;
    };
    const replacing = await choiceThat("destroys");
    const adding = replacing && (await choiceThat("adds"));
    if (adding) return { name, usual: schema.default, replacing, adding };
  }
  return undefined;
}
