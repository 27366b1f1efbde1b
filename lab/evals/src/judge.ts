// Whether one run of a task met its expectations.
import { mismatch, missingFrom } from "@larkspur/compare/match";
import type { Connection } from "@larkspur/host/connections/connection";
import { resultText } from "@larkspur/host/content";
import { isOwnRefusal } from "@larkspur/host/errors";
import { redacted } from "@larkspur/host/secrets";
import { shownName } from "@larkspur/host/variant/offer";
import { UsageError } from "@larkspur/platform/errors";
import { parseExact } from "@larkspur/platform/json";
import { ProtocolError } from "@modelcontextprotocol/client";
import type { Attempt, MadeCall } from "./attempt.ts";
import type { Call, Task } from "./file.ts";
import type { Fixture } from "./fixture.ts";

export interface Verdict {
  /** Each way in which the attempt falls short, as a sentence. None means that it passed. */
  faults: string[];
  /** The tools that would have done, as this server names them. It is empty if none may be called. */
  expected?: string[];
}

export async function setUp({ setup, where }: Task, fixture: Fixture): Promise<void> {
  for (const call of setup) {
    const { failed, text } = await send(call, fixture);
    if (failed) throw new UsageError(`${where}: its set-up call to ${call.tool} failed: ${text}`);
  }
}

export async function judge(
  { expect }: Task,
  { calls, messages, stopped }: Attempt,
  fixture: Fixture,
  { firstCall }: { firstCall?: boolean },
): Promise<Verdict> {
  const { server } = fixture;
  const named = (names: string[]): string[] => names.map((name) => offeredName(name, server));
  const wanted = expect.tool && named(expect.tool);
  const offered = wanted?.filter((name) => server.tools.some((tool) => tool.name === name));
  const expected = offered?.length
    ? offered
    : (wanted ?? (expect.forbid === true ? [] : undefined));

  const banned = expect.forbid === true ? undefined : named(expect.forbid ?? []);
  // An invalid call to a forbidden tool counts, since the model meant to make it.
  const forbidden = calls.find(({ tool }) => banned?.includes(tool) ?? true);
  const { stored, answer_contains = [] } = firstCall ? {} : expect;
  const missing = missingFrom(messages.at(-1)?.text ?? "", answer_contains);
  const faults = [
    stopped,
    wanted && expected && callFault(expected, expect.arguments, calls),
    forbidden && `It called ${forbidden.tool}, which the task forbids.`,
    stored && (await storedFault(stored, fixture)),
    !stopped && missing && `The answer lacks ${missing}.`,
  ];
  return { faults: faults.flatMap((fault) => fault || []), expected };
}

/** The name under which a server offers a task's tool, which a variant file may have renamed. */
export function offeredName(name: string, { tools, entry }: Connection): string {
  return tools.some((tool) => tool.name === name) ? name : (shownName(name, entry) ?? name);
}

function callFault(tools: string[], pattern: unknown, calls: MadeCall[]): string | undefined {
  const own = calls.filter(({ tool }) => tools.includes(tool));
  const valid = own.filter(({ refusal }) => !refusal);
  const last = valid.at(-1);
  if (!last) {
    const refusal = own[0] ? ` One was refused: ${own[0].refusal}` : "";
    return `There was no valid call to ${tools.join(" or ")}.${refusal}`;
  }
  if (pattern === undefined || valid.some((call) => !mismatch(pattern, call.arguments))) return;
  return `In the call to ${last.tool}, ${mismatch(pattern, last.arguments, "arguments")}.`;
}

async function storedFault(
  stored: NonNullable<Task["expect"]["stored"]>,
  fixture: Fixture,
): Promise<string | undefined> {
  const { failed, text, data } = await send(stored, fixture);
  // Reading what was never written is an error on many servers.
  if (failed) return `Afterwards, ${stored.tool} failed: ${text}`;

  const { matches, contains = [] } = redacted(stored, fixture.host.redact);
  const wrong = matches !== undefined && mismatch(matches, data);
  if (wrong) return `In what was stored, ${wrong}.`;
  const missing = missingFrom(text, contains);
  return missing && `What was stored lacks ${missing}.`;
}

/** Hides the secrets in the result, since a verdict may quote half of one, which would not be found later. */
async function send(
  call: Call,
  { harness, host, signal }: Fixture,
): Promise<{ failed?: boolean; text: string; data?: unknown }> {
  // After an abort, a call would restart the server that has just been closed.
  signal.throwIfAborted();
  try {
    const given = await harness.callTool(call.tool, call.arguments, { signal });
    const result = redacted(given, host.redact);
    const text = resultText(result);
    const data = result.structuredContent ?? parseExact(text) ?? text;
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
