import type { CallOptions } from "@larkspur/host/connections/connection";
import { Host } from "@larkspur/host/host";
import { redacted } from "@larkspur/host/secrets";
import type { JsonObject } from "@larkspur/platform/json";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { type AppCall, hasApp } from "../apps/app-call.ts";

/** A host that reports what the page needs of a call, since a thread stores only what is for the model. */
export class ReportingHost extends Host {
  onAppCall?: (call: AppCall) => void;
  /** Gets a result's audio and binary resources, such as a PDF. */
  onFiles?: (blocks: ContentBlock[]) => void;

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
    const files = result.content.filter(
      (block) => block.type === "audio" || (block.type === "resource" && "blob" in block.resource),
    );
    if (files.length > 0) this.onFiles?.(redacted(files, this.redact));
    return result;
  }
}
