// Runs one approved call, at most once, and says what became of it.
import type { ToolMessage } from "@langchain/core/messages";
import { ToolInputParsingException } from "@langchain/core/tools";
import { offerOf } from "@larkspur/host/catalog/catalog";
import type { CallOptions } from "@larkspur/host/connections/connection";
import { errorText, failureText } from "@larkspur/host/content";
import { UnreachableError } from "@larkspur/host/errors";
import { redacted } from "@larkspur/host/secrets";
import { abortable } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import { isObject, type JsonObject, parseExact } from "@larkspur/platform/json";
import { type CallRecord, textOf } from "../messages.ts";
import { adapt } from "./adapter.ts";
import { claimCall, storedTaskId, storeTaskId } from "./at-most-once.ts";
import type { Context } from "./context.ts";
import { EXTRA_TOOLS, invokeExtraTool, knownCatalog } from "./extra-tools.ts";
import { NOT_RUN, UNKNOWN_OUTCOME } from "./repair.ts";
import type { PendingCall, ValidCall } from "./state.ts";

// Without this a model would simply try again, and might book the table twice.
const UNCERTAIN = "It may have had some or all of its effect.";
const CANCELLED = `the user cancelled this call. ${UNCERTAIN}`;

export interface Outcome extends Pick<CallRecord, "ran" | "structuredContent"> {
  text: string;
  isError: boolean;
  images?: JsonObject[];
}

/** `key` tells this call from every other in its thread. */
export async function runCall(call: PendingCall, key: string, context: Context): Promise<Outcome> {
  if ("refusal" in call) return failure(call.refusal, false);
  if (!call.approved) return failure("this call was not approved.", false);
  if (!(await claimCall(key, context))) {
    const taskId = await storedTaskId(key, context);
    if (taskId === undefined) return failure(UNKNOWN_OUTCOME, "unknown");
    context.notify(
      "info",
      `${call.name} was left running as a task. Asking ${call.server} about it.`,
    );
    return runOnServer(call, context, { taskId });
  }
  const isExtra = call.server === EXTRA_TOOLS && !context.host.named(call.server);
  if (isExtra) return runExtraTool(call, context);
  return runOnServer(call, context, { onTask: (taskId) => storeTaskId(key, taskId, context) });
}

async function runOnServer(
  call: ValidCall,
  context: Context,
  task: Pick<CallOptions, "taskId" | "onTask">,
): Promise<Outcome> {
  const { host, signal } = context;
  // After a restart, the tool may no longer be the one that was validated and approved.
  const notReady = await host.requireUnchanged(call, signal).catch(failureText);
  const offered = offerOf(knownCatalog(context), call);
  if ((notReady || !offered) && task.taskId !== undefined) {
    const why = `Its task, ${task.taskId}, can't be followed, since ${call.server} does not offer the same tool now.`;
    return failure(`${UNKNOWN_OUTCOME} ${signal.aborted ? "" : why}`.trim(), "unknown");
  }
  if (notReady || !offered) return failure(signal.aborted || !notReady ? NOT_RUN : notReady, false);

  try {
    const tool = await adapt(host, offered, call.id, task);
    const message: ToolMessage = await tool.invoke(toolCallOf(call), { signal });
    const [structured] = blocksOf(message, "mcp_structured_content");
    return outcomeOf(message, structured?.data);
  } catch (error) {
    if (signal.aborted) return failure(CANCELLED, "unknown");
    const cause = (error instanceof Error && error.cause) || error;
    if (cause instanceof UnreachableError)
      return cause.refused
        ? failure(cause.message, false)
        : failure(`${cause.message}\n${UNCERTAIN}`, "unknown");
    return failure(failureText(cause), true);
  }
}

async function runExtraTool(call: ValidCall, context: Context): Promise<Outcome> {
  const { signal } = context;
  if (signal.aborted) return failure(NOT_RUN, false);
  // A thread may be resumed by a graph that has other tools.
  if (!offerOf(knownCatalog(context), call))
    return failure(`${call.name} changed after this call was made, so it was not run.`, false);

  try {
    // The tool may ignore its signal, and a cancelled run must end all the same.
    const message = await abortable(signal, invokeExtraTool(toolCallOf(call), context));
    return outcomeOf(message, artifactOf(message, call, context));
  } catch (error) {
    if (signal.aborted) return failure(CANCELLED, "unknown");
    // A zod schema may have checks that its JSON Schema lacks, and LangChain makes them first.
    return failure(failureText(error), !(error instanceof ToolInputParsingException));
  }
}

/** An artifact that can't be stored must not fail its call, or the model would make it again. */
function artifactOf({ artifact }: ToolMessage, { name }: ValidCall, context: Context): unknown {
  try {
    return artifact === undefined ? undefined : redacted(artifact, context.host.redact);
  } catch (error) {
    context.notify(
      "warning",
      `The artifact of ${name} was left out, since it is not JSON: ${messageOf(error)}`,
    );
    return undefined;
  }
}

function toolCallOf({
  id,
  name,
  arguments: text,
}: ValidCall): Parameters<typeof invokeExtraTool>[0] {
  return { type: "tool_call", id, name, args: parseExact(text) as JsonObject };
}

function outcomeOf(message: ToolMessage, structuredContent: unknown): Outcome {
  const isError = message.status === "error";
  const text = textOf(message) || "(The result is empty.)";
  return {
    ran: true,
    text: isError ? errorText(text) : text,
    isError,
    images: blocksOf(message, "image").filter(({ data }) => typeof data === "string"),
    structuredContent,
  };
}

function blocksOf({ content, artifact }: ToolMessage, type: string): JsonObject[] {
  const blocks: unknown[] = [content, artifact].flat();
  return blocks.filter(isObject).filter((block) => block.type === type);
}

function failure(reason: string, ran: CallRecord["ran"]): Outcome {
  return { ran, text: errorText(reason), isError: true };
}
