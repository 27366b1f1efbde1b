// The second lesson's errors: a failed call is a JSON-RPC error, whose code tells a program what
// kind it was. The price is that many hosts never show such an error to the model, which then
// can't correct itself. That is why the specification, and the default, use `isError`.
import { messageOf } from "@larkspur/platform/errors";
import type { Role } from "@larkspur/server-kit";
import {
  type CallToolResult,
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Notes } from "../folder.ts";
import { UnknownNoteError } from "../note.ts";
import { createServer as createDefault, describeSearch, noteResult, result } from "../server.ts";
import * as tools from "../tools.ts";

export function createServer(notes: Notes, role: Role): McpServer {
  const server = createDefault(notes, role);

  // `registerTool` turns all that is thrown into `isError`, even a `ProtocolError`. So this takes
  // over the whole request on the low-level API, and must find the tool and validate by itself.
  server.server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
    call(params.name, params.arguments ?? {}, mcpReq.signal).catch((error) => {
      throw asProtocolError(error);
    }),
  );

  async function call(name: string, args: unknown, signal: AbortSignal): Promise<CallToolResult> {
    if (name === "search") {
      const input = tools.searchInput.parse(args);
      const found = await tools.search(notes, input, signal);
      return result(describeSearch(input.query, found), found);
    }
    if (name === "read") {
      const note = await tools.read(notes, tools.titleInput.parse(args), signal);
      return noteResult(note.body || `${note.title} is empty.`, note);
    }
    // Down here, leaving a tool off the list does not stop a call to it.
    if (name === "write" && role === "admin") {
      const note = await tools.write(notes, tools.writeInput.parse(args));
      return noteResult(`saved: ${note.title}`, note);
    }
    if (name === "delete" && role === "admin") {
      const note = await tools.deleteNote(notes, tools.titleInput.parse(args));
      return result(`deleted: ${note.title}`, note);
    }
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${name} not found`);
  }

  return server;
}

/** An unknown title is -32601, bad arguments are -32602, and any other failure is -32603. */
function asProtocolError(error: unknown): ProtocolError {
  if (error instanceof ProtocolError) return error;
  if (error instanceof UnknownNoteError) {
    return new ProtocolError(ProtocolErrorCode.MethodNotFound, error.message);
  }
  if (error instanceof z.ZodError) {
    const faults = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
    return new ProtocolError(ProtocolErrorCode.InvalidParams, faults.join("; "));
  }
  return new ProtocolError(ProtocolErrorCode.InternalError, messageOf(error));
}
