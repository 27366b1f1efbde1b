import { UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import type { McpServer, Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { warn } from "./log.ts";
import { type OptionSpecs, type OptionValues, parseOptions } from "./options.ts";
import { serveWatchedStdio } from "./subscriptions/stdio.ts";
import type { FilesOf, Role, Variant } from "./variant.ts";

interface ServerProgram<Specs extends OptionSpecs, Deps> {
  name: string;
  summary: string;
  options: Specs;
  /**
   * Makes the dependencies that all connections share. Hosts often start a server twice, so this must
   * be quick and change nothing. Throw a `UsageError` for options that can't work.
   */
  prepare: (options: OptionValues<Specs> & { variant?: string }, env: Env) => Deps | Promise<Deps>;
  createServer: (deps: Deps, role: Role) => McpServer | Server;
  /** With this, callers can subscribe to a resource, and are told when a save has changed it. */
  filesOf?: FilesOf<NoInfer<Deps>>;
  /** Other versions of the server to compare with it. Only the one that is asked for is loaded. */
  variants?: Record<string, () => Promise<Variant<NoInfer<Deps>>>>;
}

/** Runs a server as a program: reads its command line, then speaks MCP over stdio or HTTP. */
export async function serve<const Specs extends OptionSpecs, Deps>(
  program: ServerProgram<Specs, Deps>,
): Promise<void> {
  const options = parseOptions(program, process.argv.slice(2));
  const role: Role = options.readOnly ? "read-only" : "admin";

  try {
    const deps = await program.prepare(options, process.env);
    const variant = (await program.variants?.[options.variant ?? ""]?.()) ?? program;
    const { filesOf } = program;
    if (options.http !== undefined) {
      const { serveHttp } = await import("./http/serve.ts");
      const { openEndpoint } = await import("./http/endpoint.ts");
      return await serveHttp(program.name, options, async () => ({
        endpointFor: (each) => openEndpoint(variant, deps, each, filesOf),
      }));
    }
    if ("createV1Server" in variant)
      await variant.createV1Server(deps, role).connect(new StdioServerTransport());
    else if (filesOf)
      serveWatchedStdio({
        createServer: () => variant.createServer(deps, role),
        filesOf: (uri) => filesOf(deps, uri),
      });
    else
      serveStdio(() => variant.createServer(deps, role), {
        onerror: (error) => warn(error.message),
      });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    warn(`${program.name}: ${error.message}`);
    process.exit(2);
  }

  if (process.stdin.isTTY) {
    warn(`${program.name} is waiting for an MCP client on stdin. Ctrl-C stops it.`);
  }
}
