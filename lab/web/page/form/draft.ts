// Converts between a call's arguments and a draft, which is what a form's fields hold. A draft is
// plain JSON, so that it can be stored.
import { canonicalJson, isObject, type JsonObject, parseVerbatim } from "@larkspur/platform/json";
import type { Field } from "../../src/fields.ts";

export interface Draft {
  /** What was typed or chosen. In all but a text field it is JSON. */
  text?: string;
  /** Whether to send empty text. Otherwise an empty field is left out. */
  isEmpty?: boolean;
  isNull?: boolean;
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

/**
 * The part of a draft that a field's controls can show. A stored draft may have been made for
 * another server's tool or an older schema, and what is not shown must not be sent.
 */
export function fitted(field: Field, draft: Draft): Draft {
  const branch = field.branches?.[draft.branch ?? 0] ? draft.branch : undefined;
  const shape = field.branches?.[branch ?? 0] ?? field;
  if (field.nullable && draft.isNull) return { ...draft, branch };
  if (shape.fields) {
    const parts = shape.fields
      .filter(({ name }) => draft.fields && Object.hasOwn(draft.fields, name))
      .map((each) => [each.name, fitted(each, partOf(draft, each.name))]);
    return { branch, fields: draft.fields && Object.fromEntries(parts) };
  }
  const { item, choices, kind, minimum } = shape;
  if (item) return { branch, items: draft.items?.map((each) => fitted(item, each)) };
  const isOffered = choices?.some((choice) => JSON.stringify(choice) === draft.text) ?? true;
  return {
    branch,
    text: isOffered ? draft.text : undefined,
    isEmpty: kind === "text" && !minimum ? draft.isEmpty : undefined,
  };
}

/** The object that a form's fields make up. */
export function wholeOf(fields: Field[]): Field {
  return { name: "", kind: "json", required: true, fields };
}

/** What becomes of a fault. If this returns, the field's value is taken as it was typed. */
type OnFault = (error: FieldError) => void;

const raise: OnFault = (error) => {
  throw error;
};

export function argumentsOf(fields: Field[], draft: Draft, onFault = raise, path = ""): JsonObject {
  const entries = new Map<string, unknown>();
  for (const field of fields) {
    const own = `${path}/${field.name}`;
    const value = valueFrom(field, partOf(draft, field.name), onFault, own);
    if (value === undefined) continue;
    const given = field.isEntries ? value : [{ name: field.name, value }];
    for (const { name = "", value } of given as { name?: string; value: unknown }[]) {
      if (entries.has(name)) onFault(new FieldError(own, `The name "${name}" is given twice.`));
      entries.set(name, value);
    }
  }
  return Object.fromEntries(entries);
}

function valueFrom(field: Field, draft: Draft, onFault: OnFault, path: string): unknown {
  const { kind, name, required, only, nullable, fields, item, branches } = field;
  const refuse = (problem: string): void => onFault(new FieldError(path, `${name} ${problem}.`));
  if (nullable && draft.isNull) return null;
  const branch = branches?.[draft.branch ?? 0];
  if (branch) return valueFrom({ ...branch, name, required, only }, draft, onFault, path);
  if (fields)
    return required || draft.fields ? argumentsOf(fields, draft, onFault, path) : undefined;
  if (item) {
    if (!required && !draft.items) return undefined;
    const items = (draft.items ?? [])
      .map((each, index) => valueFrom(item, each, onFault, `${path}/${index}`))
      .filter((value) => value !== undefined);
    checkBounds(field, items.length, " items", refuse);
    return items;
  }

  const { text = "" } = draft;
  if (kind === "text" && (text || draft.isEmpty)) {
    checkBounds(field, [...text].length, " characters", refuse);
    return text;
  }
  if (text.trim() === "") {
    const advice = kind === "text" ? '. To send empty text, tick "Send it empty"' : "";
    if (required && !only) refuse(`needs a value${field.minimum ? "" : advice}`);
    return undefined;
  }
  if (kind === "number" || kind === "integer") {
    const number = numberIn(text.trim(), kind);
    if (typeof number !== "string") {
      checkBounds(field, Number(text), "", refuse);
      return number;
    }
    refuse(number);
  }
  const value = parseVerbatim(text);
  if (value !== undefined) return value;
  refuse('is not valid JSON. Text needs quotes, as in "a"');
  return text;
}

/**
 * A typed number, or else a string that says what is wrong with it. It works on the digits, since a
 * double would round a long fraction to a whole number.
 */
function numberIn(text: string, kind: Field["kind"]): unknown {
  const [, sign, whole, fraction = "", exponent] =
    /^([-+]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i.exec(text) ?? [];
  const number = Number(text);
  if (whole === undefined || !Number.isFinite(number)) return "must be a number, such as 12 or 0.5";
  const [digits, point] = [whole + fraction, Math.max(whole.length + Number(exponent ?? 0), 0)];
  const isWhole = !/[1-9]/.test(digits.slice(point));
  const isSafe = Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  if (kind === "integer" && !isWhole) return "must be a whole number";
  if (kind === "number" && (isSafe || exponent)) return parseVerbatim(text) ?? number;
  if (isSafe) return number;
  if (!isWhole) return "is too large to keep its fraction";
  return parseVerbatim(String(BigInt(sign + digits.slice(0, point).padEnd(point, "0"))));
}

function checkBounds(
  { minimum, maximum }: Field,
  size: number,
  unit: string,
  refuse: (problem: string) => void,
): void {
  const have = unit ? "have" : "be";
  if (minimum !== undefined && size < minimum) refuse(`must ${have} at least ${minimum}${unit}`);
  if (maximum !== undefined && size > maximum) refuse(`must ${have} at most ${maximum}${unit}`);
}

/**
 * The draft that shows these values. Returns undefined if the form would change or lose any, as
 * with values that are invalid on purpose.
 */
export function draftOf(fields: Field[], values: JsonObject, onFault = raise): Draft | undefined {
  // A required field that has no value yet is no loss.
  const given = fields.filter(({ name, isEntries }) => isEntries || Object.hasOwn(values, name));
  return exactDraft(wholeOf(given), values, onFault);
}

function exactDraft(field: Field, value: unknown, onFault: OnFault): Draft | undefined {
  const draft = fitted(field, nearestDraft(field, value));
  try {
    const isExact = canonicalJson(valueFrom(field, draft, onFault, "")) === canonicalJson(value);
    return isExact ? draft : undefined;
  } catch {
    return undefined;
  }
}

function nearestDraft(field: Field, value: unknown): Draft {
  const { kind, nullable, fields, item, branches, choices } = field;
  if (nullable && value === null) return { isNull: true };
  if (branches) {
    const drafts = branches.map((branch) => exactDraft(branch, value, raise));
    const branch = drafts.findIndex(Boolean);
    return { ...drafts[branch], branch: Math.max(branch, 0) };
  }
  if (fields && isObject(value)) {
    const named = new Set(fields.filter(({ isEntries }) => !isEntries).map(({ name }) => name));
    const others = Object.keys(value)
      .filter((name) => !named.has(name))
      .map((name) => ({ name, value: value[name] }));
    const parts = fields
      .filter(({ name, isEntries }) => (isEntries ? others.length > 0 : Object.hasOwn(value, name)))
      .map((each) => [each.name, nearestDraft(each, each.isEntries ? others : value[each.name])]);
    return { fields: Object.fromEntries(parts) };
  }
  if (item && Array.isArray(value)) return { items: value.map((each) => nearestDraft(item, each)) };
  if (choices) {
    const choice = choices.find((each) => canonicalJson(each) === canonicalJson(value));
    return { text: JSON.stringify(choice) };
  }
  if (typeof value === "string" && kind !== "json") return { text: value, isEmpty: value === "" };
  return kind === "text" ? {} : { text: JSON.stringify(value) };
}

export function parseArguments(text: string): JsonObject {
  const value = parseVerbatim(text.trim() || "{}");
  if (isObject(value)) return value;
  throw new FieldError(
    "",
    'The arguments must be one valid JSON object, such as {"name": "value"}.',
  );
}
