// Serves a backend over Streamable HTTP to the callers of one role. The server kit's guards come first.
import { wholesOf } from "@larkspur/host/subscriptions";
import { isObject } from "@larkspur/platform/json";
import { type Role, warn } from "@larkspur/server-kit";
import type { Endpoint } from "@larkspur/server-kit/http";
import { listenOverHttp } from "@larkspur/server-kit/subscriptions";
import { type AuthInfo, createMcpHandler, isLegacyRequest } from "@modelcontextprotocol/server";
import type { Backend } from "./backend.ts";
import { Front } from "./front.ts";
import { parseIncoming } from "./incoming.ts";
import { SessionTransport } from "./session-transport.ts";
import { TaskIds } from "./task-ids.ts";

/** Past this number, the session that has been idle for longest is ended. Few clients end their own. */
const MAX_SESSIONS = 5000;

/**
 * A caller on the older protocol gets a session, without which it could not cancel a call, answer a
 * question or hear of a change. A request of an unknown session is still answered, by itself.
 */
export function httpEndpoint(backend: Backend, role: Role): Endpoint {
  const sessions = new Map<string, SessionTransport>();
  const closed = new AbortController();
  const taskIds = new TaskIds();
  const stateless = createMcpHandler(() => new Front(backend, role, taskIds), {
    onerror: (error) => warn(error.message),
  });
  backend.listen(({ method, params }) => {
    if (method === "notifications/tools/list_changed") stateless.notify.toolsChanged();
    if (method === "notifications/prompts/list_changed") stateless.notify.promptsChanged();
    if (method === "notifications/resources/list_changed") stateless.notify.resourcesChanged();
    if (method === "notifications/resources/updated")
      for (const uri of wholesOf(String(params.uri))) stateless.notify.resourceUpdated(uri);
  }, closed.signal);

  async function openSession(): Promise<SessionTransport> {
    const session = new SessionTransport();
    session.onclose = () => void sessions.delete(session.sessionId ?? "");
    await new Front(backend, role, taskIds).connect(session);
    if (sessions.size >= MAX_SESSIONS) await sessions.values().next().value?.close();
    return session;
  }

  async function fetch(request: Request, authInfo?: AuthInfo): Promise<Response> {
    const text = request.method === "POST" ? await request.text() : undefined;
    const parsedBody = text ? parseIncoming(text) : undefined;
    // The SDK has the right refusal for a body that is not JSON.
    if (text !== undefined && parsedBody === undefined)
      return stateless.fetch(
        new Request(request.url, { method: "POST", headers: request.headers, body: text }),
      );
    const method = isObject(parsedBody) && parsedBody.method;

    if (method === "initialize" && (await isLegacyRequest(request, parsedBody))) {
      const session = await openSession();
      const response = await session.answer(request, parsedBody);
      if (session.sessionId) sessions.set(session.sessionId, session);
      else await session.close();
      return response;
    }

    const id = request.headers.get("mcp-session-id") ?? "";
    const session = sessions.get(id);
    if (!session) {
      const answer = (): Promise<Response> => stateless.fetch(request, { parsedBody, authInfo });
      if (method !== "subscriptions/listen") return answer();
      return listenOverHttp(parsedBody, backend.subscribe.bind(backend), request.signal, answer);
    }
    // A map keeps its order of insertion, so this makes the session the last to be ended.
    sessions.delete(id);
    sessions.set(id, session);
    return session.answer(request, parsedBody);
  }

  async function close(): Promise<void> {
    closed.abort();
    await Promise.all([stateless, ...sessions.values()].map((each) => each.close()));
  }

  return { fetch, close };
}
