// `larkspur serve NAME.snapshot.json`: a server that gives the recorded answers.
import { basename } from "node:path";
import { errorIn } from "@larkspur/compare/calls/outcome";
import type { Request } from "@larkspur/compare/calls/requests";
import { readSnapshot, type Snapshot } from "@larkspur/compare/snapshot/file";
import { Replay } from "@larkspur/compare/snapshot/replay";
import { userPath } from "@larkspur/platform/folders";
import { serve } from "@larkspur/server-kit";
import {
  INVALID_PARAMS,
  ProtocolError,
  Server,
  type ServerCapabilities,
} from "@modelcontextprotocol/server";

export function serveSnapshot(file: string): Promise<void> {
  return serve({
    name: basename(file),
    summary: "A recorded server. It lists what was recorded, and answers the recorded calls.",
    options: {},
    prepare: async () => {
      const snapshot = await readSnapshot(userPath(file));
      return { snapshot, replay: new Replay(snapshot.calls) };
    },
    createServer: ({ snapshot, replay }, role) => {
      const tools = snapshot.tools.filter(
        ({ annotations }) => role === "admin" || annotations?.readOnlyHint,
      );
      return mockOf({ ...snapshot, tools }, replay, role === "admin");
    },
  });
}

function mockOf(snapshot: Snapshot, replay: Replay, mayCallAny: boolean): Server {
  const { identity = "snapshot 0", instructions, tools, resources, templates, prompts } = snapshot;
  const [, name = identity, version = "0"] = /^(.*) (\S+)$/.exec(identity) ?? [];
  const capabilities: ServerCapabilities = {
    tools: {},
    resources: {},
    prompts: {},
    ...snapshot.capabilities,
  };
  const server = new Server({ name, version }, { capabilities, instructions });
  // A recording has no completions to offer, and none of its resources ever changes.
  if (capabilities.completions)
    server.setRequestHandler("completion/complete", () => ({ completion: { values: [] } }));
  if (capabilities.resources?.subscribe) {
    server.setRequestHandler("resources/subscribe", () => ({}));
    server.setRequestHandler("resources/unsubscribe", () => ({}));
  }

  // This cast skips the SDK's types, since a recorded definition is served even if it is malformed.
  const asRecorded = (result: object): never => result as never;
  const answer = (request: Request): never => {
    const isHidden =
      "tool" in request && !mayCallAny && !tools.some(({ name }) => name === request.tool);
    const reply = isHidden ? undefined : replay.find(request)?.reply;
    const text =
      "This server is a recording, and has no answer to that request. It answers only those that were recorded, with the same arguments.";
    if (!reply && "tool" in request)
      return asRecorded({ isError: true, content: [{ type: "text", text }] });
    if (!reply) throw new ProtocolError(INVALID_PARAMS, text);
    const error = errorIn(reply);
    if (error) throw new ProtocolError(error.code ?? INVALID_PARAMS, error.message, error.data);
    return asRecorded(reply);
  };

  server.setRequestHandler("tools/list", () => asRecorded({ tools }));
  server.setRequestHandler("resources/list", () => asRecorded({ resources }));
  server.setRequestHandler("resources/templates/list", () =>
    asRecorded({ resourceTemplates: templates }),
  );
  server.setRequestHandler("prompts/list", () => asRecorded({ prompts }));
  server.setRequestHandler("tools/call", ({ params }) =>
    answer({ tool: params.name, arguments: params.arguments }),
  );
  server.setRequestHandler("resources/read", ({ params }) => answer({ resource: params.uri }));
  server.setRequestHandler("prompts/get", ({ params }) =>
    answer({ prompt: params.name, arguments: params.arguments }),
  );
  return server;
}
