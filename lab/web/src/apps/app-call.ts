// A call to a tool that has an App, with all that the page needs to draw it.
import { viewUriOf } from "@larkspur/host/apps/views";
import type { CallOptions, Connection } from "@larkspur/host/connections/connection";
import { Host } from "@larkspur/host/host";
import { redacted } from "@larkspur/host/secrets";
import type { JsonObject } from "@larkspur/platform/json";
import type { CallToolResult } from "@modelcontextprotocol/client";

export interface AppCall {
  server: string;
  tool: string;
  arguments: JsonObject;
  result: JsonObject;
}

export function hasApp({ tools }: Connection, tool: string): boolean {
  return viewUriOf(tools.find(({ name }) => name === tool)) !== undefined;
}

/**
 * A host that reports each call which has an App. A view needs the result as the server sent it,
 * and a thread stores only what is for the model.
 */
export class AppHost extends Host {
  onAppCall?: (call: AppCall) => void;

  override async call(
    server: string,
    tool: string,
    args: JsonObject = {},
    options?: CallOptions,
  ): Promise<CallToolResult> {
    const result = await super.call(server, tool, args, options);
    const connection = this.named(server);
    if (connection && hasApp(connection, tool))
      this.onAppCall?.({ server, tool, ...redacted({ arguments: args, result }, this.redact) });
    return result;
  }
}
