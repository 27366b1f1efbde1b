// What the checkpointer stores. A run can resume from this alone, at any node and in any process.
import type { BaseMessage } from "@langchain/core/messages";
import { DeltaValue, type Messages, StateSchema } from "@langchain/langgraph";
import type { ToolRef } from "@larkspur/host/catalog/catalog";
import * as z from "zod";
import { withMessageIds } from "./langgraph-internals.ts";
import { addMessages } from "./reducer.ts";

/** A call that passed validation. It is tied to one definition, not to a name, which can change. */
export interface ValidCall extends ToolRef {
  id: string;
  name: string;
  /** As JSON text: the checkpointer would give meaning to some keys of a model's object. */
  arguments: string;
  /** A read-only tool of a bundled server. */
  harmless: boolean;
  /** It was made on a copy of the server's data, and may run on no other. */
  isScratch?: true;
  /** It was made under `approve: "all"`. */
  preapproved?: boolean;
  approved?: boolean;
}

export interface RefusedCall extends Partial<ToolRef> {
  id: string;
  name: string;
  refusal: string;
}

export type PendingCall = ValidCall | RefusedCall;

// `MessagesValue` copies the whole history into every checkpoint, so a thread grows with the square
// of its length. A delta stores what each step added.
const messages = new DeltaValue(
  z.custom<BaseMessage[]>().default(() => []),
  {
    inputSchema: z.custom<Messages>(),
    reducer: withMessageIds(addMessages),
    snapshotFrequency: 1000,
    jsonSchemaExtra: { langgraph_type: "messages" },
  },
);

/** All that a caller gives and gets. An approval can't be passed in with a message. */
export const MessagesOnly = new StateSchema({ messages });

export const State = new StateSchema({
  messages,
  /** The calls that the user has allowed for good in this thread. */
  always: z.array(z.string()).default(() => []),
  /** The names of the tools that the model is offered, in order. It is `null` while all are offered. */
  chosen: z.array(z.string()).nullable().default(null),

  // The rest describes the turn under way.
  /** A `/prompt` or `/resource` command, until its node has run. */
  line: z.string().default(""),
  resource: z
    .object({ uri: z.string(), text: z.string(), task: z.string() })
    .nullable()
    .default(null),
  /** What the model was shown under each name that its last reply calls. */
  shown: z.custom<(ToolRef & { name: string })[]>().default(() => []),
  calls: z.custom<PendingCall[]>().default(() => []),
  /** What the user was last told about trimming, so that each round does not say it again. */
  trimNote: z.string().default(""),
});

export type ChatState = typeof State.State;
export type Update = typeof State.Update;
