import { mismatch, normalized } from "@larkspur/compare/match";
import { resultText } from "@larkspur/host/content";
import { isOwnRefusal } from "@larkspur/host/errors";
import { UsageError } from "@larkspur/platform/errors";
import { parseJson } from "@larkspur/platform/json";
import { ProtocolError } from "@modelcontextprotocol/client";
import type { Attempt } from "./attempt.ts";
import type { Call, Task } from "./file.ts";
import type { Fixture } from "./fixture.ts";

export async function setUp({ setup, where }: Task, fixture: Fixture): Promise<void> {
  for (const call of setup) {
    const { failed, text } = await send(call, fixture);
    if (failed) throw new UsageError(`${where}: its set-up call to ${call.tool} failed: ${text}`);
  }
}

/** Each way in which an attempt falls short, as a sentence. None means that it passed. */
export async function faultsOf(
  { expect: { tool, answer_contains = [], stored } }: Task,
  { calls, messages, stopped }: Attempt,
  fixture: Fixture,
): Promise<string[]> {
  const called = calls.some((call) => call.outcome !== "invalid" && tool?.includes(call.tool));
  const missing = missingFrom(messages.at(-1)?.text ?? "", answer_contains);
  return [
    stopped,
    tool && !called && `There was no valid call to ${tool.join(" or ")}.`,
    stored && (await storedFault(stored, fixture)),
    !stopped && missing && `The answer lacks ${missing}.`,
  ].flatMap((fault) => fault || []);
}

async function storedFault(
  stored: NonNullable<Task["expect"]["stored"]>,
  fixture: Fixture,
): Promise<string | undefined> {
  const { failed, text, data } = await send(stored, fixture);
  // Reading what was never written is an error on many servers.
  if (failed) return `Afterwards, ${stored.tool} failed: ${text}`;

  const wrong = stored.matches !== undefined && mismatch(stored.matches, data);
  if (wrong) return `In what was stored, ${wrong}.`;
  const missing = missingFrom(text, stored.contains ?? []);
  return missing && `What was stored lacks ${missing}.`;
}

function missingFrom(text: string, wanted: string[]): string {
  const all = normalized(text);
  return wanted
    .flatMap((part) => (all.includes(normalized(part)) ? [] : `"${part}"`))
    .join(" and ");
}

async function send(
  call: Call,
  { harness, signal }: Fixture,
): Promise<{ failed?: boolean; text: string; data?: unknown }> {
  // After an abort, a call would restart the server that has just been closed.
  signal.throwIfAborted();
  try {
    const result = await harness.callTool(call.tool, call.arguments, { signal });
    const text = resultText(result);
    const data = result.structuredContent ?? parseJson(text) ?? text;
    return { failed: result.isError, text, data };
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    if (isOwnRefusal(error.message) || "refused" in error)
      throw new Error(
        `The task can't be judged, since ${call.tool} gave no result. ${error.message}`,
      );
    return { failed: true, text: error.message };
  }
}
