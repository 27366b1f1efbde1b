import type { AIMessageChunk } from "@langchain/core/messages";
import { isObject, parseExact } from "@larkspur/platform/json";
import { callsOf, type ToolCall } from "./messages.ts";

/**
 * Joins the streamed pieces of tool calls. LangChain's own joining completes arguments that were
 * cut short, and a tool must never run on a guess.
 */
export class CallJoiner {
  readonly all: ToolCall[] = [];
  readonly #byIndex = new Map<number | undefined, ToolCall>();

  add(chunk: AIMessageChunk): void {
    const pieces = chunk.tool_call_chunks ?? [];
    // A model that does not stream gives its calls whole.
    if (pieces.length === 0) {
      const broken = (chunk.invalid_tool_calls ?? []).map(({ id = "", name = "", args = "" }) => ({
        id,
        name,
        arguments: args,
      }));
      this.all.push(...callsOf(chunk), ...broken);
    }
    for (const { index, id, name, args } of pieces) {
      let call = this.#byIndex.get(index);
      // Some services give every call the same index, or none, and no id either.
      if (!call || (name && (id ? id !== call.id : isNextCall(call, name, args)))) {
        call = { id: id ?? "", name: "", arguments: "" };
        this.#byIndex.set(index, call);
        this.all.push(call);
      }
      call.name ||= name ?? "";
      call.arguments += args ?? "";
    }
  }
}

/**
 * Whether a piece starts a new call. Some services repeat the name with each piece, so a name alone
 * does not.
 */
function isNextCall(open: ToolCall, name: string, args = ""): boolean {
  if (open.name && open.name !== name) return true;
  return args.trim() !== "" && isObject(parseExact(open.arguments));
}
