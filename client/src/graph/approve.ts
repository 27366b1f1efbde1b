import { parseExact } from "@larkspur/platform/json";
import { storable } from "../messages.ts";
import { ask } from "./ask.ts";
import type { Context } from "./context.ts";
import { NOT_RUN } from "./repair.ts";
import type { ChatState, Update } from "./state.ts";

/**
 * Decides whether the next call may run. LangGraph runs a node again from its start when its
 * question is answered, so this node has no other effect.
 */
export function approve({ calls: [call, ...later], always }: ChatState, context: Context): Update {
  if (!call || "refusal" in call) return {};
  const { id, name, server, tool } = call;
  const allowed = { calls: [{ ...call, approved: true }, ...later] };
  const refused = (refusal: string): Update => ({
    calls: [{ id, name, server, tool, refusal }, ...later],
  });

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
  if (call.harmless) return allowed;
  if (context.approve === "none") {
    return refused(
      "this call was refused: it needs approval, and the chat runs with --approve none.",
    );
  }
  // An "always" holds for one definition of the tool, and for either scratch data or real data.
  const data = isScratch ? ["scratch"] : [];
  const permit = JSON.stringify([server, tool, call.hash, ...data]);
  if (call.preapproved || always.includes(permit)) return allowed;
  if (context.unattended) {
    return refused(
      "this call was refused: it needs approval, and there is no terminal to ask in. --approve all allows it.",
    );
  }

  const text = `Allow ${server} to run ${tool}?`;
  const args = storable(parseExact(call.arguments));
  const question = { text, server, tool, arguments: args, ...(isScratch && { isScratch }) };
  const answer = ask({ kind: "approval", ...question }, context, ["once", "always", "no"]);
  if (answer === "always") return { ...allowed, always: [...always, permit] };
  return answer === "once" ? allowed : refused("the user refused this call.");
}
