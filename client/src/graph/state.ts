// The graph's state, which the checkpointer stores. A run can resume from the state alone, at any
// node and in any process.
import type { BaseMessage } from "@langchain/core/messages";
import { DeltaValue, type Messages, StateSchema } from "@langchain/langgraph";
import type { ToolRef } from "@larkspur/host/catalog/catalog";
import * as z from "zod";
import type { Reading } from "../messages.ts";
import { withMessageIds } from "./langgraph-internals.ts";
import { addMessages } from "./reducer.ts";

/**
 * A call that passed validation. It is tied to the tool's definition, since a name can come to mean
 * another tool.
 */
export interface ValidCall extends ToolRef {
  id: string;
  name: string;
  /**
   * The arguments as JSON text. A checkpointer would revive an object with an `lc` key as a class.
   */
  arguments: string;
  /**
   * Whether the tool needs no approval: it is `find_tools`, or a bundled server's read-only tool.
   */
  harmless: boolean;
  /** Set if the tool says that it only reads. Once approved, such calls run together. */
  readOnly?: true;
  /**
   * Set if the call was made on a scratch copy of the server's data. It may run only on such a
   * copy.
   */
  isScratch?: true;
  /** Whether the call was made under `approve: "all"`. */
  preapproved?: boolean;
  /** Whether the call was made under an `approve` function that has yet to be asked about it. */
  awaitsRule?: boolean;
  approved?: boolean;
}

export interface RefusedCall extends Partial<ToolRef> {
  id: string;
  name: string;
  refusal: string;
}

export type PendingCall = ValidCall | RefusedCall;

// LangGraph's usual `MessagesValue` copies all the messages into every checkpoint, so a stored
// thread grows with the square of its length. `DeltaValue` stores only what each step added.
const messages = new DeltaValue(
  z.custom<BaseMessage[]>().default(() => []),
  {
    inputSchema: z.custom<Messages>(),
    reducer: withMessageIds(addMessages),
    snapshotFrequency: 1000,
    jsonSchemaExtra: { langgraph_type: "messages" },
  },
);

/** The graph's input and output. It has only messages, so a caller can't pass in an approval. */
export const MessagesOnly = new StateSchema({ messages });

export const State = new StateSchema({
  messages,
  /** The tools for which the user has answered "always" in this thread. */
  always: z.array(z.string()).default(() => []),
  /** The names of the tools that the model is offered, in order. It is `null` while all are offered. */
  chosen: z.array(z.string()).nullable().default(null),

  // The fields below describe the current turn.
  /** A `/prompt` or `/resource` command, until its node has run. */
  line: z.string().default(""),
  resource: z
    .object({
      uri: z.string(),
      text: z.string(),
      task: z.string(),
      reading: z.custom<Reading>().optional(),
    })
    .nullable()
    .default(null),
  /**
   * For each name that the model's last reply calls, the tool that had that name in the request.
   */
  shown: z.custom<(ToolRef & { name: string })[]>().default(() => []),
  calls: z.custom<PendingCall[]>().default(() => []),
  /** What the user was last told about trimming, so that each round does not say it again. */
  trimNote: z.string().default(""),
});

export type ChatState = typeof State.State;
export type Update = typeof State.Update;
