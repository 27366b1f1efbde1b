import { abortable } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import { type JsonObject, parseExact } from "@larkspur/platform/json";
import { storable } from "../messages.ts";
import { ask } from "./ask.ts";
import { nextUndecided } from "./batch.ts";
import type { ApprovalRule, Context } from "./context.ts";
import { EXTRA_TOOLS } from "./extra-tools.ts";
import { NOT_RUN } from "./repair.ts";
import type { ChatState, PendingCall, Update, ValidCall } from "./state.ts";

/**
 * Decides whether one call of the next batch may run. LangGraph runs a node again from its start
 * when its question is answered, so a step that asks has no other effect.
 */
export async function approve({ calls, always }: ChatState, context: Context): Promise<Update> {
  const call = nextUndecided(calls);
  if (!call) return {};
  const { id, name, server, tool } = call;
  const replaced = (by: PendingCall): Update => ({ calls: calls.with(calls.indexOf(call), by) });
  const allowed = replaced({ ...call, approved: true });
  const refused = (refusal: string): Update => replaced({ id, name, server, tool, refusal });

  if (context.signal.aborted) return refused(NOT_RUN);
  // A thread that was left at a question may be opened again with another server of the same name.
  const { isScratch = false } = call;
  const entry = context.host.named(server)?.entry;
  if (entry && Boolean(entry.isScratch) !== isScratch) {
    const [then, now] = isScratch ? ["scratch", "real"] : ["real", "scratch"];
    return refused(
      `this call was made on ${then} data, and ${server} is now on ${now} data, so it was not run.`,
    );
  }
  if (call.awaitsRule && typeof context.approve === "function") {
    const ruling = await consult(context.approve, call, context);
    if (ruling === "once") return allowed;
    // The question comes in the next step, so that its answer does not run the function again.
    if (ruling === "ask") return replaced({ ...call, awaitsRule: false, harmless: false });
    return refused(context.signal.aborted ? NOT_RUN : "the application refused this call.");
  }
  if (call.harmless) return allowed;
  if (context.approve === "none") {
    return refused(
      "this call was refused: it needs approval, and the chat runs with --approve none.",
    );
  }
  const permit = permitFor(call);
  if (call.preapproved || always.includes(permit)) return allowed;
  if (context.unattended) {
    return refused(
      "this call was refused: it needs approval, and there is no terminal to ask in. --approve all allows it.",
    );
  }

  const text = server === EXTRA_TOOLS ? `Allow ${tool} to run?` : `Allow ${server} to run ${tool}?`;
  const args = storable(parseExact(call.arguments));
  const question = { text, server, tool, arguments: args, ...(isScratch && { isScratch }) };
  const answer = ask({ kind: "approval", ...question }, context, ["once", "always", "no"]);
  if (answer === "always") return { ...allowed, always: [...always, permit] };
  return answer === "once" ? allowed : refused("the user refused this call.");
}

/** What an "always" holds for: one definition of the tool, and either scratch data or real data. */
export function permitFor({ server, tool, hash, isScratch }: ValidCall): string {
  return JSON.stringify([server, tool, hash, ...(isScratch ? ["scratch"] : [])]);
}

/**
 * Asks the caller's `approve` function about a call. A function that fails refuses the call. Its
 * error goes to a notice and not to the model, since it may describe the application's insides.
 */
async function consult(
  rule: ApprovalRule,
  { server, tool, arguments: text }: ValidCall,
  { signal, notify }: Context,
): Promise<"once" | "ask" | "no"> {
  try {
    const request = { server, tool, arguments: parseExact(text) as JsonObject };
    const ruling = await abortable(signal, Promise.resolve(rule(request)));
    if (ruling === "once" || ruling === "ask" || ruling === "no") return ruling;
    throw new Error('It must return "once", "ask" or "no".');
  } catch (error) {
    if (!signal.aborted)
      notify("warning", `The approve function failed, so ${tool} was refused: ${messageOf(error)}`);
    return "no";
  }
}
