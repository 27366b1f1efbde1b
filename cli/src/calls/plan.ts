// Where a command's calls come from, and which of them may be sent.
import type { ApprovalPolicy } from "@larkspur/client/graph/context";
import type { Plan } from "@larkspur/compare/plan";
import { redactor } from "@larkspur/host/secrets";
import { IN_TERMINAL } from "../caller.ts";
import { approving, notRepeating } from "./gates.ts";

export interface CallOptions
  extends Pick<
    Plan,
    | "servers"
    | "siblings"
    | "answers"
    | "env"
    | "protocol"
    | "trace"
    | "logs"
    | "login"
    | "stopSignal"
  > {
  /** A file of requests. */
  calls?: string;
  /** A stored thread, in `store`, whose calls are made under the policy `approve`. */
  thread?: string;
  store?: string;
  approve?: ApprovalPolicy;
  /** Under `--watch`, whether this run may make calls that write. */
  mayWrite?: () => boolean;
}

export async function planOf(options: CallOptions): Promise<Plan> {
  const { thread, approve = "ask", mayWrite } = options;
  const plan: Plan = { ...options, ...IN_TERMINAL };
  if (thread !== undefined) {
    // Only a thread needs LangGraph.
    plan.calls = await (await import("@larkspur/compare/thread/calls")).threadCalls(thread, {
      ...options,
      ...IN_TERMINAL,
    });
    plan.gate = approving(approve, redactor(options.servers, options.env));
  }
  return mayWrite ? { ...plan, gate: notRepeating(mayWrite, plan.gate) } : plan;
}
