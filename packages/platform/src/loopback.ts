// Serves HTTP to this machine alone. Any site that the user visits can send requests to loopback.
import { once } from "node:events";
import type { Server } from "node:http";
import type { Context, Hono } from "hono";
import { messageOf, UsageError } from "./errors.ts";
import { createHttpServer } from "./http-server.ts";

const HOST = "127.0.0.1";

/** With no port, it takes a free one. */
export async function listen(app: Hono, port = 0): Promise<{ server: Server; origin: string }> {
  const server = createHttpServer(app.fetch);
  await once(server.listen(port, HOST), "listening").catch((error) => {
    const cause = error.code === "EADDRINUSE" ? "is in use" : `can't be used (${messageOf(error)})`;
    throw new UsageError(`Port ${port} ${cause}. Choose another, or leave out --port.`);
  });
  const address = server.address();
  return { server, origin: `http://${HOST}:${typeof address === "object" ? address?.port : port}` };
}

/** Which header shows that a request comes from another site, if one does. */
export function foreignHeader({ req }: Context): "host" | "origin" | undefined {
  const { host = "", origin } = req.header();
  // Any port will do, so that a forwarded one works. It is the name that DNS rebinding changes.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return "host";
  return origin === undefined || origin === `http://${host}` ? undefined : "origin";
}
