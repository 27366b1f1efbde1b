// What the gateway needs from the thing that it serves, which is a live server or a snapshot.
import type { Tool } from "@larkspur/host/lists";
import type { JsonObject } from "@larkspur/platform/json";
import type {
  ClientCapabilities,
  Implementation,
  Progress,
  ServerCapabilities,
} from "@modelcontextprotocol/server";

/** A JSON-RPC request or notification, without its id. */
export interface Message {
  method: string;
  params: JsonObject;
}

/** The way back to whoever made a request. */
export interface Caller {
  /** Aborted when the caller cancels the request, or goes away. */
  signal: AbortSignal;
  capabilities: ClientCapabilities;
  onprogress?: (progress: Progress) => void;
  /** Gets the id of a task that the gateway follows for the caller. */
  onTask?: (taskId: string) => void;
  /** Sends the caller a request. It is absent in the 2026-07-28 protocol, where a question is a result. */
  ask?: (question: Message, withdrawn?: AbortSignal) => Promise<JsonObject>;
}

export interface Backend {
  /** What the server says of itself in a handshake. */
  readonly about: {
    identity: Implementation;
    capabilities: ServerCapabilities;
    instructions?: string;
  };
  /** The tools on offer. With `relist` the server is asked again, since it need not announce a change. */
  tools(relist: boolean): Promise<Tool[]>;
  /** Gives a request's result. An error that it throws is sent to the caller. */
  send(request: Message, caller: Caller): Promise<JsonObject>;
  /** Reports the server's notifications, except for progress, until the signal aborts. */
  listen(listener: (notification: Message) => void, signal: AbortSignal): void;
  /** Has the server report the updates of a resource, until the signal aborts. */
  subscribe(uri: string, signal: AbortSignal): Promise<void>;
}
