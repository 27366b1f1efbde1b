// MCP over HTTP for one role, with subscriptions. A caller on the older protocol hears of updates on
// a stream that it opens apart from its requests, so it is given a session id that ties the two
// together. Only subscriptions use the session, and any replica can still answer any other request.
import { randomUUID } from "node:crypto";
import { isObject } from "@larkspur/platform/json";
import {
  type AuthInfo,
  createMcpHandler,
  WebStandardStreamableHTTPServerTransport as HttpTransport,
} from "@modelcontextprotocol/server";
import { warn } from "../log.ts";
import { listenOverHttp, offerSubscriptions, Subscriber } from "./requests.ts";
import { type Watchable, watchResources } from "./watch.ts";

const SESSION_HEADER = "mcp-session-id";
/** How long a session lasts with no stream open. Few clients end their own. */
const IDLE_MS = 60_000;

interface Session {
  subscriber: Subscriber;
  stream?: HttpTransport;
  /** The resources that changed while no stream was open. */
  missed: Set<string>;
  expiry: NodeJS.Timeout;
}

const onerror = (error: Error): void => warn(error.message);

export function watchedHandler(source: Watchable): {
  /** `hungUp` aborts when the caller has gone. */
  fetch: (request: Request, hungUp: AbortSignal, authInfo?: AuthInfo) => Promise<Response>;
  close: () => Promise<void>;
} {
  const sessions = new Map<string, Session>();
  const idOf = (request?: Request): string => request?.headers.get(SESSION_HEADER) ?? "";
  const handler = createMcpHandler(
    ({ requestInfo }) => {
      const made = source.createServer();
      offerSubscriptions(made, sessions.get(idOf(requestInfo))?.subscriber);
      return made;
    },
    { onerror },
  );
  const follow = watchResources(source, (uri) => {
    handler.notify.resourceUpdated(uri);
    for (const session of sessions.values()) tell(session, uri);
  });

  function openSession(): string {
    const id = randomUUID();
    const expiry = setTimeout(() => sessions.get(id)?.stream || endSession(id), IDLE_MS).unref();
    sessions.set(id, { subscriber: new Subscriber(follow), missed: new Set(), expiry });
    return id;
  }

  async function endSession(id: string): Promise<void> {
    const session = sessions.get(id);
    sessions.delete(id);
    clearTimeout(session?.expiry);
    session?.subscriber.clear();
    await session?.stream?.close();
  }

  async function fetch(
    request: Request,
    hungUp: AbortSignal,
    authInfo?: AuthInfo,
  ): Promise<Response> {
    const session = sessions.get(idOf(request));
    if (session && request.method === "GET") return openStream(session, request, hungUp);
    if (session && request.method === "DELETE")
      return endSession(idOf(request)).then(() => new Response());

    // The SDK has the right refusal for a body that is not JSON.
    const parsedBody: unknown = await request
      .clone()
      .json()
      .catch(() => undefined);
    const method = isObject(parsedBody) && parsedBody.method;
    const answer = (): Promise<Response> => handler.fetch(request, { parsedBody, authInfo });
    if (method === "subscriptions/listen")
      return listenOverHttp(parsedBody, follow, hungUp, answer);
    if (method === "resources/subscribe" && idOf(request) && !session) {
      const error = { code: -32001, message: "The session has ended. Connect again to subscribe." };
      return Response.json({ jsonrpc: "2.0", id: null, error }, { status: 404 });
    }
    const response = await answer();
    if (method === "initialize" && response.ok) response.headers.set(SESSION_HEADER, openSession());
    return response;
  }

  async function close(): Promise<void> {
    await Promise.all([handler.close(), ...sessions.keys().map(endSession)]);
  }

  return { fetch, close };
}

/** A new stream replaces the session's last one, whose caller may have gone without a word. */
async function openStream(
  session: Session,
  request: Request,
  hungUp: AbortSignal,
): Promise<Response> {
  const stream = new HttpTransport();
  const response = await stream.handleRequest(request);
  if (!response.ok) return response;
  void session.stream?.close();
  session.stream = stream;
  const end = (): void => {
    void stream.close();
    if (session.stream !== stream) return;
    session.stream = undefined;
    session.expiry.refresh();
  };
  if (hungUp.aborted) end();
  hungUp.addEventListener("abort", end);
  for (const uri of [...session.missed]) tell(session, uri);
  return response;
}

function tell({ subscriber, stream, missed }: Session, uri: string): void {
  missed.delete(uri);
  if (!subscriber.has(uri)) return;
  const method = "notifications/resources/updated";
  if (stream) stream.send({ jsonrpc: "2.0", method, params: { uri } }).catch(onerror);
  else missed.add(uri);
}
