// CORS only hides a response. The server also takes a `text/plain` POST as JSON, which any web page
// may send unasked, and a run can call tools. So requests from other pages are refused outright.
import { importFrom } from "@larkspur/downloads/addon";
import config from "../../langgraph.json" with { type: "json" };
import { LANGGRAPH_SERVER } from "./addon.ts";

interface AuthModule {
  Auth: new () => { authenticate: (identify: (request: Request) => string) => object };
  HTTPException: new (status: number, options: { message: string }) => Error;
}

const { Auth, HTTPException } = await importFrom<AuthModule>(
  LANGGRAPH_SERVER,
  "@langchain/langgraph-sdk/auth",
  process.env,
);

export const auth: object = new Auth().authenticate(({ headers }) => {
  const origin = headers.get("origin");
  if (origin !== null && !config.http.cors.allow_origins.includes(origin))
    throw new HTTPException(403, { message: "Only Studio's page may call this server." });
  // In a DNS rebinding attack, a page's own host name resolves to loopback, and its GET requests
  // have no Origin.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.get("host") ?? ""))
    throw new HTTPException(403, { message: "Call this server as 127.0.0.1 or localhost." });
  return "local-user";
});
