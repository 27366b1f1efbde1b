// The default export of an exercise's `checks.ts` takes a `Bench` and returns a list of `Check`. It
// only describes them; they are run later, in order.

import type { Prompt, Tool } from "@larkspur/host/lists";
import type { JsonObject } from "@larkspur/platform/json";

export interface Check {
  /** What is true of a right answer. */
  name: string;
  /** Shown when it fails. */
  hint: string;
  run: () => Promise<void>;
}

export interface Bench {
  random: Random;
  /** Fails the check unless the condition holds. `received` defaults to the latest reply. */
  expect: (condition: unknown, expected: string, received?: unknown) => void;
  /** The learner's server. It starts when first used, and checks that share it share its state. */
  server: (launch?: Launch) => Server;
  /** The servers that a config file in the learner's folder switches on. `env` is all the variables that it sees. */
  configured: (file: string, env?: Record<string, string>) => Promise<Server[]>;
  /** Types lines into the learner's client, with a model that the checker plays. */
  chat: (conversation: Conversation) => Promise<Transcript>;
  /** A chat that is held when first asked for, and only once, however many checks ask. */
  sharedChat: (conversation: Conversation) => () => Promise<Transcript>;
  /** Runs a `.ts` file of the learner's to its end, in a copy of the folder that has these files. */
  run: (file: string, files?: Record<string, string>) => Promise<Outcome>;
  /** The learner's program as a server on a port. It starts when first used, with `PORT=0`. */
  httpServer: (env?: Record<string, string>) => HttpServer;
  /** Starts an HTTP service on loopback that answers in JSON, and returns its origin. */
  service: (answer: (url: URL) => { status: number; json: unknown }) => Promise<string>;
  /** A new folder that holds these files, and goes when the checks end. */
  folder: (files?: Record<string, string>) => string;
  /**
   * A copy of the learner's folder, in which these files are replaced. There is none if `--server`
   * names no script, or if these files are not beside it.
   */
  copy: (files: Record<string, string>) => string | undefined;
  /** Whether a value fits a JSON Schema. */
  fits: (schema: unknown, value: unknown) => boolean;
  /** What these tools add to every request, as `larkspur inspect` counts it. */
  tokens: (tools: Tool[]) => Promise<number>;
}

/** Differs on each run, unless `--seed` is given. */
export interface Random {
  /** Eight lower-case letters. */
  word: () => string;
  /** Both ends are included. */
  integer: (from: number, to: number) => number;
  /** With one decimal that is not 0, so that every language prints it alike. */
  decimal: (from: number, below: number) => number;
}

export interface Launch {
  /** `undefined` leaves a variable unset. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** A folder from `copy`, whose program runs in place of the learner's own. */
  from?: string;
}

export interface Server {
  name: string;
  tools: () => Promise<Tool[]>;
  /** Fails the check if the server has no such tool. */
  tool: (name: string) => Promise<Tool>;
  prompts: () => Promise<Prompt[]>;
  resources: () => Promise<JsonObject[]>;
  templates: () => Promise<JsonObject[]>;
  call: (tool: string, args?: JsonObject) => Promise<Reply>;
  read: (uri: string) => Promise<Reply>;
  prompt: (name: string, args?: Record<string, string>) => Promise<Reply>;
  /** The first text on stdout that was no message, and the end of stderr. */
  output: () => Promise<{ noise: string; stderr: string }>;
}

export interface Reply {
  /** A result, and not one with `isError`. */
  ok: boolean;
  isError: boolean;
  /** A JSON-RPC error, which comes in place of a result. */
  error?: { code: number; message: string };
  /** The text of the content, the resource or the prompt's messages, or the error's message. */
  text: string;
  /** The result as it came, or `{}`. */
  result: JsonObject;
}

export interface Outcome {
  status: number;
  /** Stdout, then stderr. */
  output: string;
}

export interface HttpServer {
  /** Where the program listens, as the system reports it. */
  bound: () => Promise<{ address: string; port: number }>;
  /** A new MCP client, connected to this path over Streamable HTTP. */
  connect: (path: string) => Promise<Server>;
  /** Posts JSON to it over loopback, whatever `Host` the headers name, and gives the status. */
  post: (path: string, json: unknown, headers?: Record<string, string>) => Promise<number>;
}

export interface Conversation {
  lines: string[];
  /** The model's side, in order or as a function. Where there is no reply, it says "OK". */
  replies?: ModelReply[] | ((request: ModelRequest) => ModelReply | undefined);
  env?: Record<string, string>;
  /** The client runs in a copy of its folder that has these files. A `StandIn` becomes a server. */
  files?: Record<string, string | StandIn>;
}

/**
 * A stdio server that the check plays. A key is a method, such as `tools/call`, and its function
 * gives the result, or throws for a JSON-RPC error. The key `close` hears of the end of its input.
 */
export type StandIn = Record<
  string,
  (params: { name: string; uri: string; arguments: JsonObject }) => unknown
>;

export type ModelReply =
  { text: string } | { tool: string; arguments: JsonObject } | { calls: ToolCall[]; text?: string };

export interface ToolCall {
  id: string;
  tool: string;
  arguments: JsonObject;
}

export interface ModelRequest {
  /** The newest user message, which tells what turn this is. */
  line: string;
  /** Without the system's. `calls` has the ids of a reply's calls, and `answers` that of a result's. */
  messages: { role: string; text: string; calls?: string[]; answers?: string }[];
  tools: { name: string; description?: string; parameters?: unknown }[];
}

export interface Transcript {
  /** The messages of each request that the model got, without the system's. */
  requests: { role: string; text: string }[][];
  /** The same requests, with their tools and the ids of calls. */
  fullRequests: ModelRequest[];
  /** Stdout, then stderr. */
  output: string;
  stderr: string;
}
