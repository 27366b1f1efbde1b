// Turns a host's tools into LangChain tools, with LangChain's MCP adapter. The adapter would list
// the tools itself and bind each to one connection. So it is given a facade of a client, which
// lists the definition that the host has checked, and calls through the host.

import type { DynamicStructuredTool } from "@langchain/core/tools";
import { getConfig, getWriter } from "@langchain/langgraph";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { type OfferedTool, refOf } from "@larkspur/host/catalog/catalog";
import type { CallOptions } from "@larkspur/host/connections/connection";
import { toolText } from "@larkspur/host/content";
import type { Host } from "@larkspur/host/host";
import { progressReporter } from "@larkspur/host/requests/progress";
import { redacted, redactedError } from "@larkspur/host/secrets";
import { UsageError } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import { memoize } from "@larkspur/platform/memoize";
import { argumentsProblem } from "./validate.ts";

type Client = Parameters<typeof loadMcpTools>[1];

/** The tools that a host offers now. Each survives its server's restart, and asks for no approval. */
export async function toolsOf(host: Host): Promise<DynamicStructuredTool[]> {
  if (typeof host?.catalog !== "function")
    throw new UsageError("toolsOf needs a host. Give it the result of await connect(…).");
  const { routes } = await host.catalog();
  return Promise.all([...routes.values()].map(adapterFor(host)));
}

/** Each tool is made once for a catalog, since its first call compiles its schema. */
export const adapterFor = memoize((host: Host) =>
  memoize((offered: OfferedTool) => adapt(host, offered)),
);

/**
 * With a `callId`, the tool is for that one call of the graph. It names the call in its progress,
 * and checks nothing, since the graph has already checked the definition and the arguments.
 */
export async function adapt(
  host: Host,
  offered: OfferedTool,
  callId?: string,
  task?: Pick<CallOptions, "taskId" | "onTask">,
): Promise<DynamicStructuredTool> {
  const checks = callId === undefined;
  const { name, server, tool } = offered;
  const [description, inputSchema] = redacted(
    [offered.description, checks ? offered.parameters : {}],
    host.redact,
  );
  const fail = (error: unknown): never => {
    throw redactedError(error, host.redact);
  };
  const facade = {
    // The host's connection handles the protocol version and a server's questions, so the adapter
    // is told the simpler version.
    getProtocolEra: () => "legacy",
    listTools: async () => ({
      tools: [{ name, description, inputSchema, annotations: tool.annotations }],
    }),
    callTool: async (request: { arguments: JsonObject }, { signal }: CallOptions) => {
      const write = getWriter(getConfig() ?? {});
      const onprogress = progressReporter(name, host.redact, (text) =>
        write?.({ type: "notice", level: "info", text, tool: name, id: callId }),
      );
      // LangChain has checked only the schema that a model is sent, which lacks some patterns.
      const problem = checks && argumentsProblem(offered, request.arguments);
      if (problem) throw new Error(`invalid arguments for ${name}: ${problem}`);
      if (checks) await host.requireUnchanged(refOf(offered), signal).catch(fail);
      const result = await host
        .call(server, tool.name, request.arguments, { ...task, signal, onprogress })
        .finally(onprogress.stop)
        .catch(fail);
      const { isError, structuredContent, content } = result;
      // The adapter would hide embedded resources, and structured content that comes with no text.
      const text = { type: "text", text: toolText(result, host.named(server)?.entry) };
      const said = redacted({ text, structuredContent }, host.redact);
      const images = content.filter(({ type }) => type === "image");
      return {
        isError,
        content: [said.text, ...images],
        structuredContent: said.structuredContent,
      };
    },
  };
  const [made] = await loadMcpTools(server, facade as unknown as Client, { elicitation: false });
  if (!made) throw new Error(`${server}'s tool ${name} could not be loaded.`);
  return made;
}
