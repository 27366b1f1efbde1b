// The types for writing an exercise's checks. The default export of `checks.ts` takes a `Bench`,
// which holds the helpers, and returns a list of `Check`. Larkspur then runs those in order.

import type { Prompt, Tool } from "@larkspur/host/lists";
import type { JsonObject } from "@larkspur/platform/json";

export interface Check {
  /** What is true of a right answer. */
  name: string;
  /** Advice that is shown when the check fails. */
  hint: string;
  /** The advice for an answer in Python, if that differs. */
  pythonHint?: string;
  /** What passing it is worth. The default is 1. */
  points?: number;
  run: () => Promise<void>;
}

export interface Bench {
  random: Random;
  /**
   * Fails the check unless the condition holds. `received` defaults to the latest reply, and `hint`
   * to the check's own.
   */
  expect: (condition: unknown, expected: string, received?: unknown, hint?: string) => void;
  /** The learner's server. It starts when first used, and checks that share it share its state. */
  server: (launch?: Launch) => Server;
  /**
   * The enabled servers of a config file in the learner's folder. The file sees only the variables
   * in `env`.
   */
  configured: (file: string, env?: Record<string, string>) => Promise<Server[]>;
  /** Types lines into the learner's client, with a model that the checker plays. */
  chat: (conversation: Conversation) => Promise<Transcript>;
  /** Like `chat`, but it runs once, on first use, and several checks share its transcript. */
  sharedChat: (conversation: Conversation) => () => Promise<Transcript>;
  /** Runs a `.ts` file of the learner's to its end, in a copy of the folder that has these files. */
  run: (file: string, files?: Record<string, string>) => Promise<Outcome>;
  /** The learner's program as a server on a port. It starts when first used, with `PORT=0`. */
  httpServer: (env?: Record<string, string>) => HttpServer;
  /**
   * Starts an HTTP service on loopback that answers in JSON, and returns its origin. An answer that
   * is a promise keeps the learner's work waiting, for as long as the check likes.
   */
  service: (answer: (url: URL) => ServiceReply | Promise<ServiceReply>) => Promise<string>;
  /** Starts an OAuth issuer on loopback, for a server that checks tokens. */
  issuer: () => Promise<Issuer>;
  /**
   * Runs the `larkspur` command, in a copy of the learner's folder that has these files. It has an
   * empty home, and its model gives these replies. The same run, asked for again, is not repeated.
   */
  larkspur: (
    args: string[],
    given?: { files?: Record<string, string>; replies?: Conversation["replies"] },
  ) => Promise<Outcome & { stdout: string }>;
  /** Installs the tarball that `npm pack` left in this folder of the learner's, with no network. */
  packed: (project: string) => Promise<Packed>;
  /** Makes a folder with these files, which is removed when the checks end. */
  folder: (files?: Record<string, string>) => string;
  /**
   * Copies the learner's folder, and replaces these files in the copy. Returns undefined if
   * `--server` names no script, or if these files are not beside that script.
   */
  copy: (files: Record<string, string>) => string | undefined;
  /** Whether a value fits a JSON Schema. */
  fits: (schema: unknown, value: unknown) => boolean;
  /** The tokens that these tools add to every request, as `larkspur inspect` counts them. */
  tokens: (tools: Tool[]) => Promise<number>;
}

interface ServiceReply {
  status: number;
  json: unknown;
}

export interface Issuer {
  /** Its metadata is at the well-known paths below this, and its key at `/jwks`. */
  url: string;
  /**
   * The `Authorization` header of a JWT with these claims. It has a valid `iss`, `exp`, `sub` and
   * `client_id` unless you give others, or `undefined`. A `forged` one is signed by another key.
   */
  bearer: (claims: object, options?: { forged?: boolean }) => Record<string, string>;
}

/** Random inputs, which differ on each run unless `--seed` is given. */
export interface Random {
  /** Eight lower-case letters. */
  word: () => string;
  /** A whole number. Both bounds are included. */
  integer: (from: number, to: number) => number;
  /** A number with one decimal place, never .0, so that every language prints it alike. */
  decimal: (from: number, below: number) => number;
}

export interface Launch {
  /** `undefined` leaves a variable unset. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** A folder from `copy`, whose program runs in place of the learner's own. */
  from?: string;
  /** `legacy` connects as a client from before the 2026-07-28 protocol. */
  protocol?: "legacy";
}

export interface Server {
  name: string;
  tools: () => Promise<Tool[]>;
  /** Fails the check if the server has no such tool. */
  tool: (name: string) => Promise<Tool>;
  prompts: () => Promise<Prompt[]>;
  resources: () => Promise<JsonObject[]>;
  templates: () => Promise<JsonObject[]>;
  /** If the call becomes a task, this follows the task to its end. */
  call: (tool: string, args?: JsonObject, options?: CallOptions) => Promise<Reply>;
  read: (uri: string) => Promise<Reply>;
  prompt: (name: string, args?: Record<string, string>) => Promise<Reply>;
  /** Sends one request as it is given, to see one page of a list or the id of a task. */
  request: (method: string, params?: JsonObject) => Promise<Reply>;
  /** Follows a task to its end, and gives its outcome as that of a call. */
  follow: (taskId: string, options?: CallOptions) => Promise<Reply>;
  /** Subscribes to a resource, until the signal aborts. The reply is `ok` if the server agreed. */
  subscribe: (uri: string, signal?: AbortSignal) => Promise<Reply>;
  /**
   * The notifications since this was last called, such as progress and updates. It first waits for
   * the answer to one more request, so a stdio server has by then read all that it was sent.
   */
  notifications: () => Promise<Notification[]>;
  /**
   * `noise` is the first text on stdout that was not an MCP message. `stderr` is the end of stderr.
   */
  output: () => Promise<{ noise: string; stderr: string }>;
}

export interface CallOptions {
  /** Plays the user when the server asks a question. Without it, each question is declined. */
  answer?: (question: Question) => UserAnswer | Promise<UserAnswer>;
  /** Cancels the call, or its task. The reply then has `cancelled`. */
  signal?: AbortSignal;
}

export interface Question {
  message: string;
  /** The form's JSON Schema. A question that is a page to open has a `url` instead. */
  requestedSchema?: JsonObject;
  url?: string;
}

export interface UserAnswer {
  action: "accept" | "decline" | "cancel";
  content?: JsonObject;
}

export interface Notification {
  method: string;
  params: JsonObject;
}

export interface Reply {
  /** Whether the server sent a result without `isError`. */
  ok: boolean;
  isError: boolean;
  /** A JSON-RPC error, which comes in place of a result. */
  error?: { code: number; message: string };
  /** Whether the check's own signal ended the call. */
  cancelled?: boolean;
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
  connect: (path: string, headers?: Record<string, string>) => Promise<Server>;
  /** Gets a path, and gives the whole response. The names of its headers are in lower case. */
  get: (path: string, headers?: Record<string, string>) => Promise<HttpReply>;
  /** Posts JSON to it over loopback, whatever `Host` the headers name, and gives the status. */
  post: (path: string, json: unknown, headers?: Record<string, string>) => Promise<number>;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

export interface Packed {
  /** The path of each file in the package. */
  files: string[];
  /** Starts the package's `bin` on stdio, in an empty folder. */
  server: (env?: Record<string, string>) => Promise<Server>;
  /** The `bin` as a server on a port. It starts when first used, with these arguments. */
  httpServer: (args: string[], env?: Record<string, string>) => HttpServer;
}

export interface Conversation {
  lines: string[];
  /**
   * The model's replies, as a list or a function of the request. With no reply, the model says
   * "OK".
   */
  replies?: ModelReply[] | ((request: ModelRequest) => ModelReply | undefined);
  env?: Record<string, string>;
  /** The client runs in a copy of its folder that has these files. A `StandIn` becomes a server. */
  files?: Record<string, string | StandIn>;
}

/**
 * A stdio server that the check implements. Each key is a method, such as `tools/call`, whose
 * function returns the result, or throws for a JSON-RPC error. `close` is called when the server's
 * input ends.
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
  /** The newest user message, which identifies the turn. */
  line: string;
  /**
   * The messages, except system messages. `calls` has the ids of a reply's tool calls, and
   * `answers` is the id of the call that a tool message answers.
   */
  messages: { role: string; text: string; calls?: string[]; answers?: string }[];
  tools: { name: string; description?: string; parameters?: unknown }[];
}

export interface Transcript {
  /** The messages of each request that the model got, except system messages. */
  requests: { role: string; text: string }[][];
  /** The same requests, with their tools and the ids of calls. */
  fullRequests: ModelRequest[];
  /** Stdout, then stderr. */
  output: string;
  stderr: string;
}
