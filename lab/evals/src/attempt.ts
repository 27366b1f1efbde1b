// Runs one task once, through the same session that the chat uses.
import type { Usage } from "@larkspur/client/events";
import type { GraphOptions } from "@larkspur/client/graph/context";
import { type PlainMessage, toPlain } from "@larkspur/client/plain-message";
import { Session } from "@larkspur/client/session";
import { openStore } from "@larkspur/client/threads/store";
import { Thread } from "@larkspur/client/threads/thread";
import { isOwnRefusal } from "@larkspur/host/errors";
import type { Fixture } from "./fixture.ts";
import { LimitedModel, type Limits } from "./limits.ts";
import type { OpenModel } from "./model.ts";

interface MadeCall {
  tool: string;
  /** An invalid call names no tool or does not fit its schema, and never reaches the server. */
  outcome: "success" | "error" | "invalid";
}

export interface Attempt {
  messages: PlainMessage[];
  calls: MadeCall[];
  usage: Usage;
  seconds: number;
  /** Why the model was stopped before it answered, if it was. */
  stopped?: string;
}

export async function attempt(
  ask: string,
  { folder: home, host, signal }: Fixture,
  { chat, contextTokens, user, follow }: OpenModel,
  limits: Limits & Pick<GraphOptions, "tools">,
): Promise<Attempt> {
  const model = new LimitedModel(chat, limits);
  const store = await openStore(undefined, home);
  const thread = await Thread.open(store, "task");
  // Every call is approved, since the data is a scratch copy or else the user gave `--approve all`.
  const options = { host, model, user, home, store, thread, contextTokens };
  const session = new Session({ ...options, approve: "all", tools: limits.tools });

  let usage = { inputTokens: 0, outputTokens: 0, estimated: false };
  const began = performance.now();
  try {
    for await (const event of session.send(ask, signal, { commands: false })) {
      if (event.type === "turn_end") usage = event.usage;
      if (event.type === "error" && !model.stopped) throw new Error(event.text);
      await follow(event, chat.standIn === true);
    }
    signal.throwIfAborted();
  } finally {
    await thread.close();
    await store.close();
  }

  const seconds = Math.round(performance.now() - began) / 1000;
  const messages = thread.messages.map(toPlain);
  if (model.cutShort) messages.push({ role: "assistant", text: host.redact(model.cutShort) });
  return { messages, calls: callsIn(messages), usage, seconds, stopped: model.stopped };
}

function callsIn(messages: PlainMessage[]): MadeCall[] {
  let names = new Map<string, string>();
  return messages.flatMap((message): MadeCall[] => {
    if (message.role === "assistant")
      names = new Map(message.calls?.map(({ id, name }) => [id, name]));
    if (message.role !== "tool") return [];
    if (message.isError && isOwnRefusal(message.text))
      throw new Error(
        `The task can't be judged, since Larkspur could not read a result. ${message.text}`,
      );
    const outcome = !message.ran ? "invalid" : message.isError ? "error" : "success";
    return [{ tool: message.tool ?? names.get(message.callId) ?? "", outcome }];
  });
}
