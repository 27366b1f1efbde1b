// Converts between a call's arguments and a draft, which is what a form's fields hold. A draft is
// plain JSON, so that it can be stored.
import { canonicalJson, isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import type { Field } from "../../src/fields.ts";

export interface Draft {
  /** What was typed or chosen. In all but a text field it is JSON. */
  text?: string;
  /** Whether to send empty text. Otherwise an empty field is left out. */
  isEmpty?: boolean;
  fields?: Record<string, Draft>;
  items?: Draft[];
  /** The index of the chosen branch, if the field is a union. */
  branch?: number;
}

/** A fault in the field at a path. */
export class FieldError extends Error {
  readonly path: string;

  constructor(path: string, message: string) {
    super(message);
    this.path = path;
  }
}

export function partOf(draft: Draft, name: string): Draft {
  return (draft.fields && Object.hasOwn(draft.fields, name) && draft.fields[name]) || {};
}

export function argumentsOf(fields: Field[], draft: Draft, path = ""): JsonObject {
  const entries = fields.map((field) => [
    field.name,
    valueFrom(field, partOf(draft, field.name), `${path}/${field.name}`),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function valueFrom(field: Field, draft: Draft, path: string): unknown {
  const { kind, required, only, fields, item, branches } = field;
  const refuse = (problem: string): FieldError => new FieldError(path, `${field.name} ${problem}.`);
  const branch = branches?.[draft.branch ?? 0];
  if (branch) return valueFrom({ ...branch, name: field.name, required, only }, draft, path);
  if (fields) return required || draft.fields ? argumentsOf(fields, draft, path) : undefined;
  if (item) {
    if (!required && !draft.items) return undefined;
    const items = (draft.items ?? []).map((each, index) =>
      valueFrom(item, each, `${path}/${index}`),
    );
    return checkBounds(field, items.length, " items", refuse) ?? items;
  }

  const { text = "" } = draft;
  if (kind === "text" && (text || draft.isEmpty))
    return checkBounds(field, [...text].length, " characters", refuse) ?? text;
  if (text.trim() === "") {
    if (!required || only) return undefined;
    throw refuse(
      kind === "text" ? 'needs a value. To send empty text, tick "Send it empty"' : "needs a value",
    );
  }
  if (kind === "number" || kind === "integer") {
    const number = numberIn(text.trim(), kind, refuse);
    return checkBounds(field, Number(text), "", refuse) ?? number;
  }
  const value = parseExact(text);
  if (value === undefined) throw refuse('is not valid JSON. Text needs quotes, as in "a"');
  return value;
}

/**
 * Parses a typed number. It works on the digits, since a double would round a long fraction to a
 * whole number.
 */
function numberIn(text: string, kind: Field["kind"], refuse: (problem: string) => Error): unknown {
  const [, sign, whole, fraction = "", exponent] =
    /^([-+]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i.exec(text) ?? [];
  const number = Number(text);
  if (whole === undefined || !Number.isFinite(number))
    throw refuse("must be a number, such as 12 or 0.5");
  const [digits, point] = [whole + fraction, Math.max(whole.length + Number(exponent ?? 0), 0)];
  const isWhole = !/[1-9]/.test(digits.slice(point));
  if (kind === "integer" && !isWhole) throw refuse("must be a whole number");
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER || (exponent && kind === "number")) return number;
  if (!isWhole) throw refuse("is too large to keep its fraction");
  return parseExact(String(BigInt(sign + digits.slice(0, point).padEnd(point, "0"))));
}

function checkBounds(
  { minimum, maximum }: Field,
  size: number,
  unit: string,
  refuse: (problem: string) => Error,
): undefined {
  const have = unit ? "have" : "be";
  if (minimum !== undefined && size < minimum)
    throw refuse(`must ${have} at least ${minimum}${unit}`);
  if (maximum !== undefined && size > maximum)
    throw refuse(`must ${have} at most ${maximum}${unit}`);
}

/**
 * The draft that shows these values. Returns undefined if the form would change or lose any, as
 * with values that are invalid on purpose.
 */
export function draftOf(fields: Field[], values: JsonObject): Draft | undefined {
  // A required field that has no value yet is no loss.
  const given = fields.filter(({ name }) => Object.hasOwn(values, name));
  return exactDraft({ name: "", kind: "json", required: true, fields: given }, values);
}

function exactDraft(field: Field, value: unknown): Draft | undefined {
  const draft = nearestDraft(field, value);
  try {
    return canonicalJson(valueFrom(field, draft, "")) === canonicalJson(value) ? draft : undefined;
  } catch {
    return undefined;
  }
}

function nearestDraft({ kind, fields, item, branches, choices }: Field, value: unknown): Draft {
  if (branches) {
    const drafts = branches.map((branch) => exactDraft(branch, value));
    const branch = drafts.findIndex(Boolean);
    return { ...drafts[branch], branch: Math.max(branch, 0) };
  }
  if (fields && isObject(value)) {
    const given = fields.filter(({ name }) => Object.hasOwn(value, name));
    return {
      fields: Object.fromEntries(
        given.map((each) => [each.name, nearestDraft(each, value[each.name])]),
      ),
    };
  }
  if (item && Array.isArray(value)) return { items: value.map((each) => nearestDraft(item, each)) };
  if (kind === "text")
    return typeof value === "string" ? { text: value, isEmpty: value === "" } : {};
  return choices?.every((choice) => canonicalJson(choice) !== canonicalJson(value))
    ? {}
    : { text: JSON.stringify(value) };
}

export function parseArguments(text: string): JsonObject {
  const value = parseExact(text.trim() || "{}");
  if (isObject(value)) return value;
  throw new FieldError(
    "",
    'The arguments must be one valid JSON object, such as {"name": "value"}.',
  );
}
