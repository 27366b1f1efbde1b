// The learner's server as a check sees it. Each request is recorded as evidence, and a JSON-RPC
// error is returned as a reply instead of thrown.

import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "@larkspur/host/connections/connection";
import { UNCHECKED } from "@larkspur/host/connections/whole-results";
import { blockText, resourceText, resultText } from "@larkspur/host/content";
import { listPrompts, listResources, listTemplates, type Tool } from "@larkspur/host/lists";
import { subscribe } from "@larkspur/host/subscriptions";
import { anySignal } from "@larkspur/platform/async";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import {
  type CallToolResult,
  isCallToolResult,
  METHOD_NOT_FOUND,
  ProtocolError,
} from "@modelcontextprotocol/client";
import type { CallOptions, Reply, Server } from "../api.ts";
import { type Evidence, ProgramFailure } from "./evidence.ts";
import type { Inbox } from "./inbox.ts";
import { allowed } from "./patience.ts";

/** The time limit for a request. It is short, since no exercise has slow work to do. */
const CALL_MILLISECONDS = 5000;
const START_MILLISECONDS = 10_000;

export interface Labels {
  /** How the server was started, if the check chose its variables or folder. */
  started?: string;
  /** The server's name in a report, if it is one of several. */
  label?: string;
}

interface Link {
  connection: Connection;
  inbox: Inbox;
  /** Aborts when the checks have ended. */
  closed: AbortSignal;
}

export function recordedServer(
  { connection, inbox, closed }: Link,
  evidence: Evidence,
  { started, label }: Labels,
): Server {
  const { entry, name } = connection;
  let starting: Promise<void> | undefined;
  const { timeout } = entry;
  // Unless limits are stretched, the start has the host's, which allows for a download by npx.
  if (allowed(1) > 1) entry.timeout ??= allowed(START_MILLISECONDS);

  function start(): Promise<void> {
    // `entry.timeout` limits both the start and each request, so it changes after the start.
    starting ??= connection.start().then(() => {
      entry.timeout = timeout ?? allowed(CALL_MILLISECONDS);
    });
    return starting;
  }

  async function recordRequest<Result>(step: string, send: () => Promise<Result>): Promise<Result> {
    if (started) evidence.sendOnce(started);
    evidence.send(label ? `${step} (to ${label})` : step);
    try {
      await start();
      const result = await send();
      evidence.received = withoutMetadata(result);
      return result;
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw new ProgramFailure(messageOf(error));
      evidence.received = { error: { code: error.code, message: error.message } };
      throw error;
    }
  }

  async function reply<Result extends JsonObject>(
    step: string,
    send: () => Promise<Result>,
    textOf: (result: Result) => string,
  ): Promise<Reply> {
    try {
      const result = await recordRequest(step, send);
      const isError = result.isError === true;
      return { ok: !isError, isError, text: textOf(result), result };
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      const { code, message } = error;
      return { ok: false, isError: false, error: { code, message }, text: message, result: {} };
    }
  }

  /** A call or a task, during which the check may answer questions, or cancel. */
  async function attend(
    step: string,
    send: (signal: AbortSignal) => Promise<CallToolResult>,
    { answer, signal }: CallOptions = {},
  ): Promise<Reply> {
    // An `expect` that fails inside `answer` ends the call, and is then thrown from here.
    const failed = new AbortController();
    const answerer: CallOptions["answer"] = async (question) => {
      evidence.received = { question };
      try {
        const given = (await answer?.(question)) ?? { action: "decline" };
        evidence.send(`answered ${JSON.stringify(given)}`);
        return given;
      } catch (error) {
        failed.abort(error);
        throw error;
      }
    };
    if (answer) inbox.answerers.add(answerer);
    try {
      return await reply(step, () => send(anySignal(signal, failed.signal)), resultText);
    } catch (error) {
      failed.signal.throwIfAborted();
      if (!signal?.aborted) throw error;
      evidence.send("cancelled it");
      return { ok: false, isError: false, cancelled: true, text: "", result: {} };
    } finally {
      inbox.answerers.delete(answerer);
    }
  }

  /** The host's `onprogress` is left out, since the SDK would add a progress token for it. */
  const sendAsGiven = (method: string, params: JsonObject): Promise<JsonObject> =>
    connection.request((client, { signal, timeout }) =>
      client.request({ method, params }, UNCHECKED, { signal, timeout }),
    );

  const tools = (): Promise<Tool[]> => recordRequest("tools/list", async () => connection.tools);

  return {
    name,
    tools,
    async tool(wanted) {
      const all = await tools();
      const names = all.map((tool) => tool.name);
      const found = all[names.indexOf(wanted)] ?? evidence.fail(`a tool named ${wanted}`, names);
      evidence.received = found;
      return found;
    },
    prompts: () => recordRequest("prompts/list", () => connection.request(listPrompts)),
    resources: () => recordRequest("resources/list", () => connection.request(listResources)),
    templates: () =>
      recordRequest("resources/templates/list", () => connection.request(listTemplates)),
    call: (tool, args = {}, options = {}) =>
      attend(
        `tools/call ${tool} ${JSON.stringify(args)}`,
        (signal) => {
          const listed = connection.tools.find((each) => each.name === tool);
          evidence.cause ??= nestingHint(listed, args);
          return connection.callTool(tool, args, { signal });
        },
        options,
      ),
    follow: (taskId, options) =>
      attend(
        `tasks/get ${taskId}, until the task ends`,
        (signal) => connection.callTool("", {}, { taskId, signal }),
        options,
      ),
    request: (method, params = {}) =>
      reply(
        `${method} ${JSON.stringify(params)}`,
        () => sendAsGiven(method, params),
        (result) =>
          Array.isArray(result.content) && isCallToolResult(result) ? resultText(result) : "",
      ),
    subscribe: (uri, signal) =>
      reply(
        `subscribed to ${uri}`,
        async () => {
          await subscribe(connection, uri, {}, anySignal(signal, closed)).catch((error) => {
            // The host throws this for a server that has no subscriptions, which is an answer too.
            throw error instanceof UsageError
              ? new ProtocolError(METHOD_NOT_FOUND, error.message)
              : error;
          });
          signal?.addEventListener("abort", () => evidence.send(`unsubscribed from ${uri}`));
          return {};
        },
        () => "",
      ),
    async notifications() {
      // A cancellation that the check has just asked for is sent first.
      await setImmediate();
      // A request after the checks have ended would start the server again.
      closed.throwIfAborted();
      if (started) evidence.sendOnce(started);
      await start()
        .then(() => sendAsGiven("tools/list", {}))
        .catch((error) => {
          if (!(error instanceof ProtocolError)) throw new ProgramFailure(messageOf(error));
        });
      return inbox.notifications.splice(0);
    },
    read: (uri) =>
      reply(
        `resources/read ${uri}`,
        () =>
          connection.request((client, options) =>
            client.readResource({ uri }, { ...options, cacheMode: "bypass" }),
          ),
        resourceText,
      ),
    prompt: (prompt, args = {}) =>
      reply(
        `prompts/get ${prompt} ${JSON.stringify(args)}`,
        () =>
          connection.request((client, options) =>
            client.getPrompt({ name: prompt, arguments: args }, options),
          ),
        ({ messages }) => messages.map(({ content }) => blockText(content)).join("\n"),
      ),
    async output() {
      // Stderr is another pipe, so it may be a little behind the reply.
      await sleep(100);
      const stderr = await connection.request(async ({ transport }) =>
        transport && "stderr" in transport ? String(transport.stderr) : "",
      );
      return { noise: connection.noise ?? "", stderr };
    },
  };
}

/**
 * Drops the protocol's own fields from a result, so that a report shows what the learner's code
 * sent.
 */
function withoutMetadata(result: unknown): unknown {
  if (!isObject(result)) return result;
  const { _meta, ttlMs: _ttlMs, cacheScope: _cacheScope, ...rest } = result;
  return rest;
}

/**
 * A hint for a tool that wants these arguments inside one object, as Python's SDK does for
 * `search(args: SearchArgs)`. Its rules may all be right, so a check's own hint would mislead.
 */
function nestingHint(tool: Tool | undefined, args: JsonObject): string | undefined {
  const names = Object.keys(args);
  const [only, ...others] = Object.entries(propertiesOf(tool?.inputSchema ?? {}));
  if (!only || others.length > 0 || names.length === 0 || names.includes(only[0])) return undefined;

  const [wrapper, schema] = only;
  const definitions = isObject(tool?.inputSchema.$defs) ? tool.inputSchema.$defs : {};
  const defined = isObject(schema) && definitions[String(schema.$ref).replace("#/$defs/", "")];
  const inner = Object.keys(propertiesOf([defined, schema].find(isObject) ?? {}));
  if (!names.every((name) => inner.includes(name))) return undefined;
  return `The arguments are nested in one object, "${wrapper}", and the task has them at the top level. Make each of ${inner.join(", ")} a parameter of the tool. A parameter that is an object or a model nests its fields.`;
}
