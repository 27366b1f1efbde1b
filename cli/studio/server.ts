// Runs LangGraph's server in this process, as `langgraph.json` describes it.
import { once } from "node:events";
import { createServer } from "node:net";
import { join, relative } from "node:path";
import { importFrom } from "@larkspur/downloads/addon";
import { codeOf, UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import config from "../../langgraph.json" with { type: "json" };
import { LANGGRAPH_SERVER } from "./addon.ts";

interface ServerModule {
  startServer: (options: object) => Promise<{ cleanup: () => Promise<void> }>;
}

export interface Serving {
  url: string;
  studioUrl: string;
  /** Writes the threads to disk, and closes the port. */
  stop: () => Promise<void>;
}

const HOST = "127.0.0.1";
const ROOT = join(import.meta.dirname, "../..");
/** How many runs may be under way at once, as in `langgraph dev`. */
const WORKERS = 10;

/**
 * LangGraph's server resumes its stored runs before it listens, so a busy port must be found before
 * it starts.
 */
export async function requireFreePort(port: number): Promise<void> {
  const probe = createServer().listen(port, HOST);
  await once(probe, "listening").catch((error) => {
    const cause = codeOf(error) === "EADDRINUSE" ? "is in use" : `can't be used (${codeOf(error)})`;
    throw new UsageError(`Port ${port} ${cause}. Choose another with --port.`);
  });
  await once(probe.close(), "close");
}

export async function serve(port: number, env: Env): Promise<Serving> {
  // LangGraph's server would log every request. It would also warn of old versions, because it
  // can't read them without `tsx`.
  env.LOG_LEVEL ??= "error";
  const { startServer } = await importFrom<ServerModule>(
    LANGGRAPH_SERVER,
    "@langchain/langgraph-api/server",
    env,
  );

  // A server rewrites its files whole, so two that shared a folder would lose each other's threads.
  const cwd = join(larkspurHome(env), "studio", String(port));
  // The server splits `FILE:EXPORT` at the first colon, which an absolute path has on Windows.
  const locate = (spec: string): string => relative(cwd, join(ROOT, spec));
  const { cleanup } = await startServer({
    host: HOST,
    port,
    cwd,
    nWorkers: WORKERS,
    graphs: { larkspur: locate(config.graphs.larkspur) },
    http: config.http,
    // Otherwise a request that claims to be from Studio skips the check.
    auth: { path: locate("cli/studio/origins.ts:auth"), disable_studio_auth: true },
  });

  const url = `http://${HOST}:${port}`;
  const [studio] = config.http.cors.allow_origins;
  return { url, studioUrl: `${studio}/studio?baseUrl=${url}`, stop: cleanup };
}
