// MCP content as text, for a model or a terminal.
import { messageOf } from "@larkspur/platform/errors";
import { canonicalJson, isObject, parseExact } from "@larkspur/platform/json";
import {
  type CallToolResult,
  type ContentBlock,
  ProtocolError,
  type ReadResourceResult,
} from "@modelcontextprotocol/client";
import type { ServerEntry } from "./entry.ts";

type ResourceContents = ReadResourceResult["contents"][number];

export function blockText(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "image":
    case "audio":
      return binaryNote(block.type, block.mimeType, block.data);
    case "resource":
      return `[resource ${block.resource.uri}]\n${contentsText(block.resource)}`;
    case "resource_link":
      return `[link to ${block.name}: ${block.uri}] ${block.description ?? ""}`.trimEnd();
  }
}

export function resourceText({ contents }: ReadResourceResult): string {
  return contents.map(contentsText).join("\n");
}

export function resultText(result: CallToolResult): string {
  const parts = result.content.map(blockText);
  // Text is meant to repeat the structured content, but some servers send only the latter.
  const hasText = result.content.some((block) => block.type === "text" && block.text.trim());
  const data = hasText ? undefined : dataOf(result);
  if (data !== undefined) parts.push(JSON.stringify(data));
  return parts.filter(Boolean).join("\n");
}

/**
 * A result's structured content, without any copy of a content block's base64, which is useless as
 * text.
 */
function dataOf({ content, structuredContent }: CallToolResult): unknown {
  const binaries = new Set<unknown>(
    content.flatMap((block) => {
      if (block.type === "resource") return "blob" in block.resource ? block.resource.blob : [];
      return "data" in block ? block.data : [];
    }),
  );
  if (binaries.size === 0 || structuredContent === undefined) return structuredContent;
  if (
    isObject(structuredContent) &&
    canonicalJson(Object.values(structuredContent)) === canonicalJson([content])
  )
    return undefined;
  return parseExact(
    JSON.stringify(structuredContent, (_key, value) =>
      binaries.has(value) ? "(the binary data)" : value,
    ),
  );
}

/**
 * The text that a model is sent for a tool's result. It is never empty. A bundled server's text is
 * all that a model needs. Another server's may only summarise its structured content, which is then
 * added.
 */
export function toolText(
  result: CallToolResult,
  { bundled, snapshot }: Pick<ServerEntry, "bundled" | "snapshot"> = {},
): string {
  const data = dataOf(result);
  const words = resultText(result);
  const isWhole = (bundled && !snapshot) || data === undefined || containsValuesOf(words, data);
  const text = isWhole ? words : `${words}\n${JSON.stringify(data)}`;
  if (result.isError) return errorText(text || "the tool failed, and gave no reason.");
  return text || "(The result is empty.)";
}

/** Whether a text contains every word and number in the values of `data`, in any layout. */
function containsValuesOf(text: string, data: unknown): boolean {
  const wordsOf = (each: string): string[] =>
    each.match(/-?\d+(?:\.\d+)?|[^\s\d"'\\[\]{},:;.]+/g) ?? [];
  if (text.includes(JSON.stringify(data))) return true;
  // Text that is JSON may spell a letter as an escape.
  const parsed = parseExact(text);
  const wordsInText = new Set(
    [text, ...(parsed === undefined ? [] : valuesOf(parsed))].flatMap(wordsOf),
  );
  return valuesOf(data).every((value) => wordsOf(value).every((word) => wordsInText.has(word)));
}

function valuesOf(data: unknown): string[] {
  if (Array.isArray(data) || isObject(data)) return Object.values(data).flatMap(valuesOf);
  return data === null ? [] : [typeof data === "string" ? data : JSON.stringify(data)];
}

/** Chat Completions has no error flag, so the text itself must say that a call failed. */
export function errorText(reason: string): string {
  return reason.startsWith("Error") ? reason : `Error: ${reason}`;
}

/** The message of anything that a request threw, with its JSON-RPC code if it has one. */
export function failureText(error: unknown): string {
  const code = error instanceof ProtocolError ? ` (JSON-RPC error ${error.code})` : "";
  return messageOf(error) + code;
}

function contentsText(contents: ResourceContents): string {
  if ("text" in contents) return contents.text;
  const isText = /^text\/|[/+](json|xml|yaml)\b/.test(contents.mimeType ?? "");
  if (isText) return Buffer.from(contents.blob, "base64").toString();
  return binaryNote("binary data", contents.mimeType ?? "unknown type", contents.blob);
}

function binaryNote(kind: string, mimeType: string, base64: string): string {
  return `[${kind}, ${mimeType}, ${Buffer.byteLength(base64, "base64")} bytes: it can't be shown as text]`;
}
