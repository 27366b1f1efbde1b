/** How the file of a recorded server is named. */
export const SNAPSHOT = /\.snapshot\.json$/i;

/** A server that the client starts, and speaks to over its stdin and stdout. */
export interface Program {
  type: "stdio";
  command: string;
  args: string[];
  /** Added to the SDK's short list of safe variables. Nothing else is inherited. */
  env: Record<string, string>;
  cwd?: string;
}

/** A server that is already running. With `url`, Streamable HTTP is tried first and then SSE. */
export interface Endpoint {
  type: "http" | "sse" | "url";
  url: string;
  headers: Record<string, string>;
  oauth?: OAuthSettings;
}

/** How to sign in, where the server's own metadata is not enough. */
export interface OAuthSettings {
  clientId?: string;
  clientSecret?: string;
  clientMetadataUrl?: string;
  scope?: string;
  callbackPort?: number;
  grant?: "authorization_code" | "client_credentials";
}

/** By name, each definition when it was locked, and its hash. */
export type Pins = Map<string, { hash: string; definition: unknown }>;

/** All that the client knows about a server before it connects. */
export interface ServerEntry {
  name: string;
  transport: Program | Endpoint;
  /** In milliseconds. Replaces the deadlines for starting and for a call. */
  timeout?: number;
  /** One of Larkspur's own, so its `readOnlyHint` is believed and its stderr is shown. */
  bundled?: boolean;
  /** It works on a copy of some sample data, so what is allowed of it is not allowed of the real one. */
  isScratch?: boolean;
  /** The file that it answers from, if it is a recorded server. */
  snapshot?: string;
  /** Given on the command line with options, so that a fault in them is bad usage. */
  typed?: boolean;
  /** The config file that it is from, as the user named that. */
  configFile?: string;
  /** Not started until it is switched on. */
  disabled?: boolean;
  /** Why the entry can't be started. For a disabled one, it is said only if someone tries. */
  problem?: string;
  includeTools?: string[];
  excludeTools?: string[];
  /** Where the config has a lock: any tool that is not pinned as it is now is withheld. */
  pins?: Pins;
  /** The client capabilities that the server was told of when it was locked. */
  pinnedCapabilities?: string[];
  /** The server's instructions when it was locked. With `pins`, any others are withheld. */
  pinnedInstructions?: string;
  /** Where the lock pins prompts: any that is not pinned as it is now is refused. */
  pinnedPrompts?: Pins;
  /** The lock in its folder was made for other configs or servers, and not for this entry. */
  isUnlocked?: boolean;
  /** Secrets that were put into the entry, beyond those that can be told from its names. */
  secrets?: string[];
  /** Lines that work with this server, for the chat's greeting. */
  suggestions?: string[];
}

/** Stands for an entry that could not be read. */
export function unusableEntry(name: string, problem: string): ServerEntry {
  return { name, problem, transport: { type: "stdio", command: "", args: [], env: {} } };
}

export function isValidHeader(name: string, value: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(name) && !/[^\t -~\x80-\xff]/.test(value.trim());
}
