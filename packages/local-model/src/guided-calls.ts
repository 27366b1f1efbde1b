// Keeps only as much of a guided model's calls as it can be trusted with. A small model makes up
// what a request does not give, but it is less sure of that than of the rest.
import { canonicalJson, isObject } from "@larkspur/platform/json";
import { propertiesOf, requiredOf } from "@larkspur/platform/json-schema";
import { type Generation, surprisalOf } from "./engine.ts";
import type { ToolDefinition } from "./grammar.ts";
import { settlePlacement } from "./guided-placement.ts";
import { pairOf, spacedJson } from "./guided-prompts.ts";
import type { Intent } from "./intent.ts";
import type { Task } from "./planner.ts";
import type { Call } from "./reply.ts";
import type { TemplateMessage } from "./template.ts";

/** Limits on surprisal (negative log probability), in nats. */
const SURPRISAL = {
  /** Free text is never certain, so the surprisal of a reply counts only up to this. */
  most: 4,
  /** Past this for each call, only the first call is made. */
  ofEach: 2,
  /** Past this in its first call, a change holds more than the model was told, and is not made. */
  ofChange: 8,
  /** Past this, a setting is left to its default. */
  ofSetting: 0.4,
  /** The same, for a setting that destroys something. */
  ofHarmfulSetting: 0.2,
};

/** A shorter value may be a date or a time that the model has worked out. */
const SENTENCE_WORDS = 4;

/** The calls to make for a task: none, if the doubt about them outweighs the evidence for its tool. */
export async function trustedCalls(
  generation: Generation,
  { text, tool, isChange, evidence }: Task,
  intent: Intent,
  messages: TemplateMessage[],
): Promise<Call[]> {
  const surprisal = surprisalOf(generation);
  if (evidence < Math.min(surprisal, SURPRISAL.most)) return [];
  const calls = await withoutGuesses(generation, tool, intent);
  const sure = surprisal > calls.length * SURPRISAL.ofEach ? calls.slice(0, 1) : calls;
  if (!isChange) return sure;
  const next = generation.text.indexOf(', {"name": ');
  if (surprisalOf(generation, 0, next === -1 ? undefined : next) > SURPRISAL.ofChange) return [];

  const valuesOf = (call: Call): unknown[] =>
    requiredOf(tool.parameters).map((name) => Reflect.get(call.arguments, String(name)));
  const values = sure.flatMap(valuesOf);
  // A model that was given the wrong tool leaves blank what the request has no value for.
  if (values.some(isBlank)) return [];
  if (hasNewNumber(values, messages)) return [];
  // A blank that is not required could still wipe what the tool has stored.
  for (const { arguments: given } of sure) {
    for (const [name, value] of Object.entries(given))
      if (isBlank(value)) Reflect.deleteProperty(given, name);
  }
  const { calls: placed, onlyAdd } = await settlePlacement(sure, tool, text, intent);
  if (onlyAdd) return placed;
  // A second change to the same thing, which the first argument names, could undo the first.
  const targets = placed.map((call) => canonicalJson(valuesOf(call).slice(0, 1)));
  return placed.filter((_, index) => targets.indexOf(targets[index] ?? "") === index);
}

/** Whether any value is a sentence with a number that is not in the thread, as in a made-up forecast. */
function hasNewNumber(values: unknown[], messages: TemplateMessage[]): boolean {
  const numbersIn = (text: string): number[] =>
    (text.replace(/,(?=\d{3}\b)/g, "").match(/\d+/g) ?? []).map(Number);
  const written = values.flatMap((value) =>
    typeof value === "string" && value.split(/\s+/).length >= SENTENCE_WORDS
      ? numbersIn(value)
      : [],
  );
  if (written.length === 0) return false;
  const known = new Set([0, ...messages.flatMap(({ content }) => numbersIn(content))]);
  return written.some((number) => !known.has(number));
}

/**
 * The calls in a generation, which is a JSON array with no opening bracket. A guess at a setting
 * can hide every result, or replace a text that should have been added to, so it is left out.
 */
export async function withoutGuesses(
  generation: Generation,
  tool: ToolDefinition,
  intent: Intent,
): Promise<Call[]> {
  // A tool must never run on half a call.
  if (generation.cutShort) return [];
  const calls: Call[] = JSON.parse(`[${generation.text}`);
  const isChange = await intent.changes(tool);
  let end = 0;
  for (const call of calls) {
    let hasGuessedNumber = false;
    for (const [name, value] of Object.entries(call.arguments)) {
      const pair = pairOf(name, value);
      const start = generation.text.indexOf(pair, end);
      if (start === -1) continue;
      end = start + pair.length;
      if (!isSetting(tool, name, value)) continue;
      const surprisal = surprisalOf(generation, end - spacedJson(value).length, end);
      // A number with no default may be half of a pair, as a longitude is.
      const isBare = typeof value === "number" && !hasDefault(tool, name);
      // A switch such as `dryRun` may be all that holds a change back, so only a harmful one goes.
      const mayProtect = typeof value === "boolean" && isChange;
      const isGuess: boolean =
        (isBare && hasGuessedNumber) ||
        (surprisal > SURPRISAL.ofSetting && !mayProtect) ||
        (surprisal > SURPRISAL.ofHarmfulSetting &&
          isChange &&
          (await intent.hasEffect(pair, "destroys")));
      hasGuessedNumber ||= isBare && isGuess;
      if (isGuess) Reflect.deleteProperty(call.arguments, name);
    }
  }
  return calls;
}

function isBlank(value: unknown): boolean {
  return typeof value === "string" && value.trim() === "";
}

/** A setting is an optional number, or an optional choice or switch that has a default. */
function isSetting(tool: ToolDefinition, name: string, value: unknown): boolean {
  if (requiredOf(tool.parameters).includes(name)) return false;
  const schema = propertiesOf(tool.parameters)[name];
  const isChoice = typeof value === "boolean" || (isObject(schema) && "enum" in schema);
  return typeof value === "number" || (isChoice && hasDefault(tool, name));
}

function hasDefault({ parameters }: ToolDefinition, name: string): boolean {
  const schema = propertiesOf(parameters)[name];
  return isObject(schema) && "default" in schema;
}
