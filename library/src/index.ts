// `larkspur`: the part of the library that needs no LangChain.

export type {
  Change,
  ComparedCall,
  Comparison,
  Difference,
  WrittenRequest as Call,
} from "@larkspur/compare";
export type {
  Finding,
  InspectedServer,
  InspectedTool,
  Report,
} from "@larkspur/compare/inspect/servers";
export type { CallOptions } from "@larkspur/host/connections/connection";
export { UnreachableError } from "@larkspur/host/errors";
export type { Host } from "@larkspur/host/host";
export { UsageError } from "@larkspur/platform/errors";
export {
  type CallToolResult,
  type GetPromptResult,
  ProtocolError,
  type ReadResourceResult,
} from "@modelcontextprotocol/client";
export { type ConnectOptions, connect } from "./connect.ts";
export { type CompareOptions, compare, type InspectOptions, inspect } from "./lab.ts";
export type { ServerConfig } from "./options.ts";
export { onServerWarning } from "./server-kit.ts";
