// What the server's files import as `#larkspur/server-kit`. It joins src/main.ts to src/serve/.
import type {
  AuthInfo,
  McpServer,
  McpServerFactory,
  Server,
  Transport,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { UsageError } from "#larkspur/platform/errors";
import { warn } from "../lib/server-kit/src/log.ts";
import { watchedHandler } from "../lib/server-kit/src/subscriptions/http.ts";
import { serveWatchedStdio } from "../lib/server-kit/src/subscriptions/stdio.ts";
import type { Watchable } from "../lib/server-kit/src/subscriptions/watch.ts";
import { type Handler, serveHttp } from "./serve/http.ts";
import { logError } from "./serve/log.ts";
import { type Flags, fail, readOptions } from "./serve/options.ts";

export { reportEncoding } from "../lib/server-kit/src/encoding.ts";
export { warn };

/** Who is connected. A read-only caller can neither see nor call a tool that changes anything. */
export type Role = "admin" | "read-only";

type Specs = Record<
  string,
  { help: string } & ({ value: string } | { choices: readonly string[] })
>;
type Values<Own> = { variant?: string } & {
  [Name in keyof Own]?: Own[Name] extends { choices: readonly (infer Choice)[] } ? Choice : string;
};
type Create<Deps, Made = McpServer | Server> = (deps: Deps, role: Role) => Made;
type Variant<Deps> =
  | { createServer: Create<Deps> }
  | { createV1Server: Create<Deps, { connect(transport: Transport): Promise<void> }> };

interface Program<Own, Deps> {
  name: string;
  summary: string;
  options: Own;
  /** Makes the dependencies that all connections share. It throws a `UsageError` for a bad option. */
  prepare: (options: Values<Own>, env: NodeJS.ProcessEnv) => Deps | Promise<Deps>;
  createServer: Create<Deps>;
  /** The files that a resource is read from. With this, a caller can subscribe to its changes. */
  filesOf?: (deps: NoInfer<Deps>, uri: string) => string[] | Promise<string[]>;
  /** Other versions of the server, of which `--variant` chooses one. */
  variants?: Record<string, () => Promise<Variant<NoInfer<Deps>>>>;
}

export async function serve<const Own extends Specs, Deps>(
  program: Program<Own, Deps>,
): Promise<void> {
  const { http, values } = readOwnOptions(program.options, Object.keys(program.variants ?? {}));
  let deps: Deps;
  try {
    deps = await program.prepare(values as Values<Own>, process.env);
  } catch (error) {
    throw error instanceof UsageError ? fail(error.message) : error;
  }
  const variant = (await program.variants?.[String(values.variant)]?.()) ?? program;
  const highest: Role = values["read-only"] ? "read-only" : "admin";

  if ("createV1Server" in variant) {
    if (http) fail("That variant is on version 1 of the SDK, and serves only stdio here.");
    return variant.createV1Server(deps, highest).connect(new StdioServerTransport());
  }
  // There is no `authInfo` on stdio, or over HTTP with no issuer, where every caller is local.
  const roleOf = (authInfo?: AuthInfo): Role =>
    !authInfo || authInfo.scopes.includes("mcp:write") ? highest : "read-only";
  const factory: McpServerFactory = ({ authInfo }) => variant.createServer(deps, roleOf(authInfo));
  const { filesOf } = program;
  const watched =
    filesOf &&
    ((role: Role): Watchable => ({
      createServer: () => variant.createServer(deps, role),
      filesOf: (uri) => filesOf(deps, uri),
    }));

  if (http) return serveHttp(factory, http, watched && handlerByRole(watched, roleOf));
  if (watched) serveWatchedStdio(watched(highest));
  else serveStdio(factory, { onerror: logError });
  if (process.stdin.isTTY) warn("Waiting for an MCP client on stdin. Ctrl-C stops it.");
}

/** Each role has subscriptions of its own, so that no caller hears of a change that it can't read. */
function handlerByRole(
  watched: (role: Role) => Watchable,
  roleOf: (authInfo?: AuthInfo) => Role,
): Handler {
  const handlers = {
    admin: watchedHandler(watched("admin")),
    "read-only": watchedHandler(watched("read-only")),
  };
  return {
    fetch: (request, { authInfo } = {}) =>
      handlers[roleOf(authInfo)].fetch(request, request.signal, authInfo),
    close: async () =>
      void (await Promise.all(Object.values(handlers).map(({ close }) => close()))),
  };
}

function readOwnOptions(own: Specs, variants: string[]): ReturnType<typeof readOptions> {
  const specs: Specs = { ...own };
  if (variants.length > 0) specs.variant = { help: "serve another version", choices: variants };

  const flags: Flags = { "read-only": { help: "offer only the tools that change nothing" } };
  for (const [name, spec] of Object.entries(specs)) {
    flags[name] = "choices" in spec ? { help: spec.help, value: spec.choices.join("|") } : spec;
  }
  const options = readOptions(flags);
  for (const [name, spec] of Object.entries(specs)) {
    const given = options.values[name];
    if ("choices" in spec && typeof given === "string" && !spec.choices.includes(given)) {
      fail(`--${name} takes one of ${spec.choices.join(", ")}, not "${given}".`);
    }
  }
  return options;
}
