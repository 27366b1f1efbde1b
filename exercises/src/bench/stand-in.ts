// Stand-in servers, which a check implements. The learner's client starts a small relay program as
// it would start its own server, and the relay forwards each request to the check over loopback.
import { messageOf } from "@larkspur/platform/errors";
import * as z from "zod";
import type { StandIn } from "../api.ts";
import { serveLoopback } from "./loopback.ts";

const relayed = z.object({
  file: z.string(),
  method: z.string(),
  params: z.object({
    name: z.string().default(""),
    uri: z.string().default(""),
    arguments: z.record(z.string(), z.unknown()).default({}),
  }),
});

/**
 * Serves the stand-ins among these files, and returns the files with a relay program in place of
 * each.
 */
export async function serveStandIns(
  given: Record<string, string | StandIn>,
): Promise<{ files: Record<string, string>; close: () => void }> {
  const { origin, close } = await serveLoopback((_url, body) => {
    const { file, method, params } = relayed.parse(JSON.parse(body));
    const standIn = given[file];
    try {
      return Response.json({ result: typeof standIn === "object" && standIn[method]?.(params) });
    } catch (error) {
      return Response.json({ error: messageOf(error) });
    }
  });
  const files = Object.entries(given).map(([file, content]) => [
    file,
    typeof content === "string" ? content : relaySource(origin, file, Object.keys(content)),
  ]);
  return { files: Object.fromEntries(files), close };
}

function relaySource(origin: string, file: string, keys: string[]): string {
  const methods = keys.filter((key) => key !== "close");
  const capabilities = Object.fromEntries(methods.map((method) => [method.split("/")[0], {}]));
  return `
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const { origin, file, methods, capabilities } = ${JSON.stringify({ origin, file, methods, capabilities })};

async function relay({ method, params = {} }) {
  const body = JSON.stringify({ file, method, params });
  const { result, error } = await (await fetch(origin, { method: "POST", body })).json();
  if (error !== undefined) throw new Error(error);
  return result;
}

if (${keys.includes("close")}) process.stdin.on("end", () => relay({ method: "close" }).catch(() => {}));
serveStdio(() => {
  const server = new Server({ name: "stand-in", version: "1.0.0" }, { capabilities });
  for (const method of methods) server.setRequestHandler(method, relay);
  return server;
});
`;
}
