// Checks a value against a schema that someone else wrote.
import { runInNewContext } from "node:vm";
import { codeOf } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";

/**
 * The time limit for a schema's patterns, since one can backtrack for years on a text that nearly
 * matches. A linear-time engine would lack lookaheads.
 */
const PATTERN_MILLISECONDS = 500;

/** How many compiled schemas are kept. */
const MAX_COMPILED = 1000;

type Check = ReturnType<AjvJsonSchemaValidator["getValidator"]>;

let validator = new AjvJsonSchemaValidator();
const compiled = new Map<string, Check>();

/**
 * Ajv keeps every schema object that it has compiled, and each new connection brings its own
 * objects. So schemas are looked up by their text, and a full validator is replaced.
 */
function checkFor(schemaText: string): Check {
  if (compiled.size >= MAX_COMPILED) {
    compiled.clear();
    validator = new AjvJsonSchemaValidator();
  }
  // A schema that does not compile is not the value's fault, so the value passes. The server still
  // checks it.
  let check = compiled.get(schemaText);
  try {
    check ??= validator.getValidator(JSON.parse(schemaText));
  } catch {
    check = (data) => ({ valid: true, data, errorMessage: undefined });
  }
  compiled.set(schemaText, check);
  return check;
}

/**
 * Why a value does not fit a schema, if it does not. The message is Ajv's, which calls the value
 * `data`.
 */
export function schemaProblem(given: JsonObject, value: unknown): string | undefined {
  // `$id` is removed because the validator caches by it, and could reuse another tool's schema.
  const { $id: _id, ...schema } = given;
  try {
    const schemaText = JSON.stringify(schema);
    const check = checkFor(schemaText);
    // A long integer is checked as the nearest number.
    const plain: unknown = value === undefined ? value : JSON.parse(JSON.stringify(value));
    const run = (): string | undefined => check(plain).errorMessage;
    if (!/"(pattern|format)/.test(schemaText)) return run();
    return runInNewContext("run()", { run }, { timeout: PATTERN_MILLISECONDS });
  } catch (error) {
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT")
      return `data must match the schema's patterns, and no match was found in ${PATTERN_MILLISECONDS / 1000} s`;
    // A schema that refers to itself without end overflows the stack, and is left to the server too.
    return undefined;
  }
}
