// A snapshot as a backend of `larkspur serve`, which then gives the recorded answers.
import type { Backend, Message } from "@larkspur/gateway/backend";
import { VIEW_TYPE } from "@larkspur/host/capabilities";
import type { JsonObject } from "@larkspur/platform/json";
import { INVALID_PARAMS, METHOD_NOT_FOUND, ProtocolError } from "@modelcontextprotocol/client";
import { errorIn } from "../calls/outcome.ts";
import type { Request } from "../calls/requests.ts";
import { readSnapshot } from "./file.ts";
import { Replay } from "./replay.ts";

const NOT_RECORDED =
  "This server is a recording, and has no answer to that request. It answers only those that were recorded, with the same arguments.";

export async function mockOf(file: string): Promise<Backend> {
  const snapshot = await readSnapshot(file);
  const { identity = "snapshot 0", instructions, tools, resources, templates, prompts } = snapshot;
  const [, name = identity, version = "0"] = /^(.*) (\S+)$/.exec(identity) ?? [];
  const capabilities = { tools: {}, resources: {}, prompts: {}, ...snapshot.capabilities };
  const replay = new Replay(snapshot.calls);

  const viewFor = (request: Request): JsonObject | undefined => {
    const { uri, html, ui } =
      snapshot.views?.find(({ uri }) => "resource" in request && uri === request.resource) ?? {};
    if (!html) return undefined;
    return { contents: [{ uri, mimeType: VIEW_TYPE, text: html, _meta: ui && { ui } }] };
  };
  const answer = (request: Request): JsonObject => {
    const reply = replay.find(request)?.reply ?? viewFor(request);
    if (!reply && "tool" in request)
      return { isError: true, content: [{ type: "text", text: NOT_RECORDED }] };
    if (!reply) throw new ProtocolError(INVALID_PARAMS, NOT_RECORDED);
    const error = errorIn(reply);
    if (error) throw new ProtocolError(error.code ?? INVALID_PARAMS, error.message, error.data);
    return reply;
  };
  const send = async ({ method, params }: Message): Promise<JsonObject> => {
    const args = params.arguments as Record<string, string> | undefined;
    if (method === "tools/call") return answer({ tool: String(params.name), arguments: args });
    if (method === "prompts/get") return answer({ prompt: String(params.name), arguments: args });
    if (method === "resources/read") return answer({ resource: String(params.uri) });
    if (method === "resources/list") return { resources };
    if (method === "resources/templates/list") return { resourceTemplates: templates };
    if (method === "prompts/list") return { prompts };
    if (method === "completion/complete") return { completion: { values: [] } };
    throw new ProtocolError(METHOD_NOT_FOUND, "Method not found");
  };

  return {
    about: { identity: { name, version }, capabilities, instructions },
    tools: async () => tools,
    send,
    // A recording never changes.
    listen: () => {},
    subscribe: async () => {},
  };
}
