// Checks a value against a schema that someone else wrote.
import { runInNewContext } from "node:vm";
import { codeOf } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";

/** A pattern can take years on a text that nearly matches. A linear engine would lack lookaheads. */
const PATTERN_MILLISECONDS = 500;

const validator = new AjvJsonSchemaValidator();

/** What is wrong with a value, in Ajv's words, in which `data` is the value itself. */
export function schemaProblem(given: JsonObject, value: unknown): string | undefined {
  // The validator would take a schema's `$id` as permission to reuse another tool's compiled form.
  const { $id: _id, ...schema } = given;
  try {
    const check = validator.getValidator("$id" in given ? schema : given);
    // A long integer is checked as the nearest number.
    const plain: unknown = value === undefined ? value : JSON.parse(JSON.stringify(value));
    const run = (): string | undefined => check(plain).errorMessage;
    if (!/"(pattern|format)/.test(JSON.stringify(schema))) return run();
    return runInNewContext("run()", { run }, { timeout: PATTERN_MILLISECONDS });
  } catch (error) {
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT")
      return `data must match the schema's patterns, and no match was found in ${PATTERN_MILLISECONDS / 1000} s`;
    // A schema that does not compile is no fault of the value. The server still checks for itself.
    return undefined;
  }
}
