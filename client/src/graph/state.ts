// What the checkpointer stores, and what the nodes are given besides.
import { DeltaValue, type Runtime, StateSchema } from "@langchain/langgraph";
import * as z from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import type { Servers } from "../connections/servers.ts";
import type { Usage, User } from "../events.ts";
import type { Model } from "../models/model.ts";
import type { Redact } from "../secrets.ts";
import type { Message } from "../threads/message.ts";
import type { Trace } from "../trace.ts";

/** A call that passed validation. It is tied to one definition, not to a name, which can change. */
export interface ValidCall {
  id: string;
  name: string;
  server: string;
  tool: string;
  hash: string;
  /** As JSON text: the checkpointer would give meaning to some keys of a model's object. */
  arguments: string;
  /** A read-only tool of a bundled server. */
  harmless: boolean;
  approved?: boolean;
}

interface RefusedCall {
  id: string;
  name: string;
  refusal: string;
}

export type PendingCall = ValidCall | RefusedCall;

export const State = new StateSchema({
  // The usual message state copies the whole history into every checkpoint, so a thread grows with
  // the square of its length. A delta stores what each step added. `Thread` keeps the chain short.
  messages: new DeltaValue(
    z.custom<Message[]>().default(() => []),
    { reducer: (history, added) => history.concat(added.flat()), snapshotFrequency: 1000 },
  ),
  /** The calls that the user has allowed for good in this thread. */
  always: z.array(z.string()).default(() => []),

  // The rest describes the turn under way.
  line: z.string().default(""),
  resource: z
    .object({ uri: z.string(), text: z.string(), task: z.string() })
    .nullable()
    .default(null),
  calls: z.custom<PendingCall[]>().default(() => []),
});

export type ChatState = typeof State.State;
export type Update = typeof State.Update;

export type ApprovalPolicy = "ask" | "all" | "none";

/** The live things that one turn works with. None of it is stored. */
export interface Turn {
  servers: Servers;
  model: Model;
  user: User;
  approval: ApprovalPolicy;
  /** Ctrl-C. The nodes watch it themselves, so that they can record what was cut short. */
  signal: AbortSignal;
  contextTokens: number;
  redact: Redact;
  trace?: Trace;
  resultsFolder: string;
  /** Added to by each reply. */
  usage: Usage;
  /** What the user was last told about trimming, so that each round does not say it again. */
  trimNote?: string;
  /** What the model was last shown, which is what its calls mean even if the servers have changed. */
  shown?: Catalog;
}

export const Context = z.object({ turn: z.custom<Turn>() });

/** Lets a node be written as a plain function of the state and the turn. */
export function withTurn<Result>(
  node: (state: ChatState, turn: Turn) => Result,
): (state: ChatState, runtime: Runtime<z.infer<typeof Context>>) => Result {
  return (state, { context }) => {
    if (!context) throw new Error("The graph was run with no turn in its context.");
    return node(state, context.turn);
  };
}
