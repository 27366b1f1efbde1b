// Sends one request, and keeps what came back in the forms that a comparison looks at.

import type { CallOptions, Connection } from "@larkspur/host/connections/connection";
import { blockText, errorText, resourceText, toolText } from "@larkspur/host/content";
import type { ServerEntry } from "@larkspur/host/entry";
import { isOwnRefusal } from "@larkspur/host/errors";
import { messageOf } from "@larkspur/platform/errors";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import {
  type CallToolResult,
  type GetPromptResult,
  ProtocolError,
  type ReadResourceResult,
} from "@modelcontextprotocol/client";
import type { Request } from "./requests.ts";

export interface Outcome {
  /** The result as the server sent it, or `{error}`. `--json` prints this. */
  reply: JsonObject;
  status: "success" | "tool error" | "JSON-RPC error" | "no answer" | "not sent";
  code?: number;
  /** The type of each content block, or the role of each of a prompt's messages. */
  blocks: string[];
  structured?: unknown;
  /** The text that the chat would send the model, before it is shortened to fit the context. */
  forModel?: string;
  milliseconds: number;
}

/**
 * Sends a request, and never throws. A failure is returned as `{error}`, with `notSent` set if the
 * request never reached the server.
 */
export async function replyTo(
  server: Connection,
  request: Request,
  options?: CallOptions,
): Promise<JsonObject> {
  try {
    if ("tool" in request)
      return await server.callTool(request.tool, request.arguments ?? {}, options);
    if ("resource" in request) return await server.readResource(request.resource, options);
    return await server.getPrompt(request.prompt, request.arguments ?? {}, options);
  } catch (error) {
    if (options?.signal?.aborted)
      return { error: { message: "It was cancelled. It may have had some or all of its effect." } };
    const { code, data } = error instanceof ProtocolError ? error : ({} as Partial<ProtocolError>);
    const notSent = (isObject(error) && error.refused === true) || undefined;
    return { error: { code, message: messageOf(error), data, notSent } };
  }
}

export function notSent(reason: string): JsonObject {
  return { error: { message: reason, notSent: true } };
}

/** The error in a failed reply. A result is not a failure, even if it has a field named `error`. */
export function errorIn(
  reply: JsonObject,
): { code?: number; message: string; data?: unknown; notSent?: boolean } | undefined {
  const { content, contents, messages, error } = reply;
  if ([content, contents, messages].some(Array.isArray) || !isObject(error)) return undefined;
  const { message } = error;
  return {
    ...error,
    message: typeof message === "string" ? message : `${JSON.stringify(message)}`,
  };
}

/** The reason why Larkspur refused the server's reply, such as its size, or undefined if it did not. */
export function whyUnread(reply: JsonObject): string | undefined {
  const message = errorIn(reply)?.message;
  return message !== undefined && isOwnRefusal(message) ? message : undefined;
}

/**
 * A reply without the fields that the protocol adds to every reply: the server's name and the
 * default cache hints.
 */
export function withoutDefaults(reply: JsonObject): JsonObject {
  const { _meta, resultType: _type, ttlMs, cacheScope, isError, ...rest } = reply;
  const { "io.modelcontextprotocol/serverInfo": _server, ...meta } = isObject(_meta) ? _meta : {};
  return {
    ...rest,
    ...(Boolean(isError) && { isError }),
    ...(Boolean(ttlMs) && { ttlMs }),
    ...(cacheScope === "public" && { cacheScope }),
    ...(Object.keys(meta).length > 0 && { _meta: meta }),
  };
}

export type Reading = Omit<Outcome, "reply" | "milliseconds">;

/** Works out a reply's status, its content blocks and the text that a model would get. */
export function read(request: Request, reply: JsonObject, entry?: ServerEntry): Reading {
  const error = errorIn(reply);
  if (error) {
    const { message } = error;
    const code = whyUnread(reply) ? undefined : error.code;
    const text = errorText(code === undefined ? message : `${message} (JSON-RPC error ${code})`);
    return {
      status: error.notSent ? "not sent" : code === undefined ? "no answer" : "JSON-RPC error",
      code,
      blocks: [],
      // A resource or prompt that fails is reported to the user, and no model is called.
      forModel: "tool" in request && !error.notSent ? text : undefined,
    };
  }

  if ("tool" in request) {
    const result = reply as CallToolResult;
    return {
      status: result.isError ? "tool error" : "success",
      blocks: result.content.map(({ type }) => type),
      structured: result.structuredContent,
      forModel: toolText(result, entry),
    };
  }
  if ("resource" in request) {
    const result = reply as ReadResourceResult;
    const blocks = result.contents.map(
      (block) => block.mimeType ?? ("text" in block ? "text" : "blob"),
    );
    return { status: "success", blocks, forModel: resourceText(result) };
  }
  const { messages } = reply as GetPromptResult;
  return {
    status: "success",
    blocks: messages.map(({ role, content }) => `${role} ${content.type}`),
    forModel: messages.map(({ content }) => blockText(content)).join("\n\n"),
  };
}
