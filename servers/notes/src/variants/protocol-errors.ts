// A variant in which a failed call is a JSON-RPC error, whose code tells a program what kind of
// failure it was. Many hosts never show such an error to the model, which then can't correct
// itself. That is why the specification, and the default server, use `isError`.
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

  // `registerTool` turns anything that a handler throws into `isError`, even a `ProtocolError`. So
  // this variant handles the request with the low-level API, and must find the tool itself.
  server.server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
    call(params.name, params.arguments ?? {}, mcpReq.signal).catch((error) => {
      throw asProtocolError(error);
    }),
  );

  // The casts are safe, because each function checks its arguments and throws a `ZodError`.
  async function call(name: string, args: unknown, signal: AbortSignal): Promise<CallToolResult> {
    if (name === "search") {
      const input = args as tools.SearchInput;
      const found = await tools.search(notes, input, signal);
      return result(describeSearch(input.query, found), found);
    }
    if (name === "read") {
      const note = await tools.read(notes, args as tools.TitleInput, signal);
      return noteResult(note.body || `${note.title} is empty.`, note);
    }
    // With the low-level API, a tool that is not listed can still be called, so the role is checked here.
    if (name === "write" && role === "admin") {
      const note = await tools.write(notes, args as tools.WriteInput);
      return noteResult(`saved: ${note.title}`, note);
    }
    if (name === "delete" && role === "admin") {
      const note = await tools.deleteNote(notes, args as tools.TitleInput);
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
