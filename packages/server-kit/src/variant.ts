import type { McpServer, Server, Transport } from "@modelcontextprotocol/server";

/** Who is connected. A read-only user can neither see nor call a tool that changes anything. */
export type Role = "admin" | "read-only";

/** A server on version 1 of the SDK, `@modelcontextprotocol/sdk`. It needs `initialize`. */
export interface V1Server {
  connect(transport: Transport): Promise<void>;
  close(): Promise<void>;
}

/** What a server's `server.ts`, or one of its variants, exports. */
export type Variant<Deps> =
  | { createServer: (deps: Deps, role: Role) => McpServer | Server }
  | { createV1Server: (deps: Deps, role: Role) => V1Server };

/** The files that a resource is read from. They need not exist yet. It may throw for a wrong URI. */
export type FilesOf<Deps> = (deps: Deps, uri: string) => string[] | Promise<string[]>;
