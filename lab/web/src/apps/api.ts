// The routes behind an App's view. The page names the server in each request, and the view can't.

import { viewRefusal } from "@larkspur/host/apps/pins";
import { readView, viewUriOf } from "@larkspur/host/apps/views";
import { hashOf, isVisibleTo } from "@larkspur/host/catalog/catalog";
import type { Connection } from "@larkspur/host/connections/connection";
import { listResources, type Tool } from "@larkspur/host/lists";
import { HIDDEN, redacted } from "@larkspur/host/secrets";
import { UsageError } from "@larkspur/platform/errors";
import type {
  CallToolResult,
  ListResourcesResult,
  ReadResourceResult,
} from "@modelcontextprotocol/client";
import type { Hono } from "hono";
import * as z from "zod";
import type { Lab } from "../lab.ts";
import type { LabServer } from "../lab-server.ts";
import { routesOn } from "../route.ts";
import type { AppCall } from "./app-call.ts";
import { checkDomains } from "./domains.ts";
import { LAB_ORIGIN } from "./sandbox.ts";

export interface AppReplies {
  /** `url` is the sandbox's page. `domains` are those that the view may use. */
  "apps/view": { url: string; html: string; domains: string[]; refused: string[] };
  /** A call that needs approval is not made. The page asks, and sends it again with the `permit`. */
  "apps/call": { result: CallToolResult } | { permit: string; isScratch: boolean };
  "apps/read": ReadResourceResult;
  "apps/resources": ListResourcesResult;
  "apps/in-chat": AppCall;
}

/** What the routes need of a chat, which has connections of its own. */
interface Chat {
  connectionTo: (server: string) => Connection | undefined;
  appCall: (number: number) => AppCall | undefined;
}

export function appRoutes(
  app: Hono,
  lab: Lab,
  chats: { get: (thread: string) => Chat },
  sandbox: string,
): void {
  const route = routesOn<AppReplies>(app);
  const { redact } = lab.connectionOptions;
  const source = { server: z.string(), thread: z.string().optional() };

  /** Runs `work` on the connection that made the App's call, since the server may keep state for it. */
  async function using<Result>(
    { server: name, thread }: { server: string; thread?: string },
    work: (connection: Connection, server: LabServer) => Promise<Result>,
  ): Promise<Result> {
    const server = lab.servers.find(({ connection }) => connection.name === name);
    if (!server || server.status.recorded) throw new UsageError(`${name} is no longer running.`);
    const connection = thread ? chats.get(thread).connectionTo(name) : server.connection;
    if (!connection)
      throw new UsageError(
        `${name} is no longer running in this thread. A message starts it again.`,
      );
    server.calls++;
    try {
      if (!thread) await server.survey();
      await connection.start();
      await connection.refresh();
      return await work(connection, server);
    } finally {
      server.calls--;
    }
  }

  const origin = z.string().regex(LAB_ORIGIN);
  route("apps/view", { ...source, tool: z.string(), origin }, ({ tool, origin, ...from }) =>
    using(from, async (connection) => {
      const uri = viewUriOf(toolOf(connection, tool));
      if (uri === undefined) throw new UsageError(`${tool} no longer has a view.`);
      const view = await readView(connection, uri);
      if (!view.html) throw new UsageError(`The view ${uri} is faulty: ${view.problem}.`);
      const refusal = viewRefusal(view, connection.entry, redact);
      if (refusal) throw new UsageError(refusal);

      const { csp } = redacted(view.ui ?? {}, redact);
      const { allowed, refused } = checkDomains(csp, [origin, sandbox]);
      const query = new URLSearchParams({ lab: origin, csp: JSON.stringify(allowed) });
      const domains = [...new Set(Object.values(allowed).flat())];
      return { url: `${sandbox}/?${query}`, html: redact(view.html), domains, refused };
    }),
  );

  const args = z.record(z.string(), z.unknown()).default({});
  const call = { ...source, name: z.string(), args, permit: z.string().optional() };
  route("apps/call", call, ({ name, args, permit, ...from }, signal) =>
    using(from, async (connection, server) => {
      const tool = toolOf(connection, name);
      if (!isVisibleTo("app", tool))
        throw new UsageError(`An App may not call ${name}, whose visibility lacks "app".`);
      if (JSON.stringify(args).includes(HIDDEN))
        throw new UsageError(
          `The arguments hold ${HIDDEN}, which stands for a secret of the config.`,
        );

      // As in the chat, only our own servers are believed when they say that a tool only reads.
      const { bundled, isScratch = false } = connection.entry;
      const readOnly = tool.annotations?.readOnlyHint;
      const needed = hashOf([tool, isScratch]);
      if (!(bundled && readOnly) && permit !== needed) return { permit: needed, isScratch };

      if (!readOnly && !from.thread) server.writes.push(hashOf([name, args]));
      // The call ends with its view. If it became a task, nobody could see or cancel it afterwards.
      return { result: redacted(await connection.callTool(name, args, { signal }), redact) };
    }),
  );

  route("apps/read", { ...source, uri: z.string() }, ({ uri, ...from }) =>
    using(from, async (connection) => redacted(await connection.readResource(uri), redact)),
  );
  route("apps/resources", source, (from) =>
    using(from, async (connection) => {
      const listed = await connection.request(listResources);
      return {
        resources: redacted(listed, redact).map((each) => ({ ...each, name: each.name ?? "" })),
      };
    }),
  );
  route("apps/in-chat", { thread: z.string(), number: z.int() }, ({ thread, number }) => {
    const found = chats.get(thread).appCall(number);
    if (found) return found;
    throw new UsageError("That call is no longer here.");
  });
}

/** Throws unless the server lists the tool, and the config's filters and lock allow it. */
function toolOf({ name: server, tools, withheld }: Connection, name: string): Tool {
  const tool = tools.find((each) => each.name === name);
  if (tool) return tool;
  throw new UsageError(withheld.get(name) ?? `${server} has no tool named ${name}.`);
}
