// What must hold for every input. `npm test` tries a few inputs, and `npm run fuzz` many.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { literal, resolved } from "../../lab/compare/src/calls/references.ts";
import { readSnapshot, writeSnapshot } from "../../lab/compare/src/snapshot/file.ts";
import { toolArguments } from "../../packages/host/src/requests/tool.ts";
import { readEnvFile } from "../../packages/platform/src/env-file.ts";
import { UsageError } from "../../packages/platform/src/errors.ts";
import { readJsonFile } from "../../packages/platform/src/json-file.ts";
import { idsIn, naming } from "../../servers/delivery-log/src/ids.ts";
import { parsePrompt } from "../../servers/team/src/prompt-file.ts";
import { inputsLike, joined } from "./inputs.ts";
import {
  FRAMES,
  inFile,
  MODEL_OUTPUT,
  messagesIn,
  PARSERS,
  type Parser,
  shownOf,
} from "./parsers.ts";

/**
 * Messages of the JavaScript engine's own errors. They show a crash, even if the parser caught it
 * and reported it as bad input.
 */
const CRASH =
  /Cannot (read|convert|destructure)|is not (a function|iterable)|call stack|Invalid \w+ length/;

/** Throws unless the parser gives a result, or a refusal of its own. */
export async function parseOrRefuse({ parse, refusal }: Parser, text: string): Promise<void> {
  let outcome: unknown;
  try {
    outcome = await parse(text);
  } catch (error) {
    if (!(error instanceof Error) || error.constructor !== (refusal ?? UsageError)) throw error;
    outcome = error.message;
  }
  assert.doesNotMatch(JSON.stringify(outcome) ?? "", CRASH);
}

const cuts = fc.array(fc.noBias(fc.nat(200)), { maxLength: 40 });

function cutAt<Piece>(places: number[], slice: (start: number, end?: number) => Piece): Piece[] {
  const starts = [0, ...places.toSorted((a, b) => a - b)];
  return starts.map((start, index) => slice(start, starts[index + 1]));
}

const anyText = joined(fc.constantFrom(..."ab1 =#$\\/'`\"{}é😀\n", "{{1.a}}", "{{!"), 10);
const key = fc.stringMatching(/^[A-Z]\w{0,4}$/);
const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

const INVARIANTS = {
  "typed values in quotes arrive as they were": fc.property(
    fc.dictionary(
      key,
      anyText.filter((value) => !/"\s/.test(value)),
    ),
    (values) => {
      const line = Object.entries(values).map(([name, value]) => `${name}="${value}"`);
      assert.deepEqual(toolArguments(line.join(" "), {}), { ...values });
    },
  ),

  "a .env file gives back values that were quoted as in JSON": fc.property(
    // A value that begins with a backslash is read as a Windows path.
    fc.dictionary(
      key,
      anyText.filter((value) => !value.startsWith("\\")),
    ),
    async (values) => {
      const lines = Object.entries(values).map(([name, text]) => `${name}=${JSON.stringify(text)}`);
      assert.deepEqual({ ...(await inFile(lines.join("\n"), readEnvFile)) }, { ...values });
    },
  ),

  "a JSON file reads as JSON.parse reads it": fc.property(fc.json(), async (text) => {
    const { value } = await inFile(text, readJsonFile);
    assert.deepEqual(plain(value), plain(JSON.parse(text)));
  }),

  "text that was escaped holds no reference": fc.property(anyText, (text) => {
    assert.equal(resolved(literal(text), []), text);
  }),

  "a snapshot reads as it was written": fc.property(anyText, fc.jsonValue(), async (text, data) => {
    const reply = { content: [{ type: "text", text }], structuredContent: { data, text } };
    const calls = [{ request: { tool: "t", arguments: { data } }, reply }];
    const read = await inFile("", (file) => {
      writeSnapshot(file, {
        version: 2 as const,
        tools: [],
        resources: [],
        templates: [],
        prompts: [],
        calls,
      });
      return readSnapshot(file);
    });
    assert.deepEqual(plain(read.calls), plain(calls));
  }),

  "stdio gives the same messages however its bytes are split": fc.property(
    joined(inputsLike(FRAMES), 3),
    cuts,
    (noise, places) => {
      const message = { jsonrpc: "2.0", id: 9, result: { text: "é😀" } };
      const bytes = Buffer.from(`${noise}\n${JSON.stringify(message)}\n`);
      const found = messagesIn(cutAt(places, (start, end) => bytes.subarray(start, end)));
      assert.deepEqual(found, messagesIn([bytes]));
      assert.deepEqual(found.at(-1), message);
    },
  ),

  "a local model's answer is the same wherever its tokens end": fc.property(
    inputsLike(MODEL_OUTPUT),
    cuts,
    (written, places) => {
      const heard = shownOf(cutAt(places, (start, end) => written.slice(start, end)));
      assert.deepEqual(heard, shownOf([written]));
      assert.equal(heard.shown, heard.text);
    },
  ),

  "a team prompt holds each value as it was given": fc.property(anyText, anyText, (a, b) => {
    const values = new Map(Object.entries({ a: `${a}{{b}}`, b }));
    assert.equal(parsePrompt("file", "<{{a}}|{{b}}>").write(values), `<${a}{{b}}|${b}>`);
  }),

  "an order that a log's line offers finds that line": fc.property(
    inputsLike(PARSERS["delivery-log lines"]?.samples ?? []).filter(({ length }) => length < 1000),
    (line) => {
      for (const id of idsIn(line)) assert(naming(id.toLowerCase())(line), id);
    },
  ),
};

export const PROPERTIES: [name: string, property: fc.Property<unknown>][] = [
  ...Object.entries(PARSERS).map(([name, parser]): [string, fc.Property<unknown>] => [
    `${name}: any input gives a result or a clear error`,
    fc.property(inputsLike(parser.samples), (text) => parseOrRefuse(parser, text)),
  ]),
  ...Object.entries(INVARIANTS),
];
