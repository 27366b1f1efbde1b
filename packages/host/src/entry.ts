/** Matches the file name of a snapshot, which is a recording of a server. */
export const SNAPSHOT = /\.snapshot\.json$/i;

/** A server that the client starts, and speaks to over its stdin and stdout. */
export interface Program {
  type: "stdio";
  command: string;
  args: string[];
  /** The server's variables, besides the few in `safe-env.ts`. Nothing else is inherited. */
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
  /** A name that the issuer may give itself, besides the one that the server gives it. */
  issuer?: string;
  scope?: string;
  callbackPort?: number;
  grant?: "authorization_code" | "client_credentials";
  /**
   * Set if the entry is from a program, where it may stand for one of many users. Such an entry
   * neither reads nor writes the stored sign-ins, and the secrets that it is issued are collected here.
   */
  privateSecrets?: Set<string>;
}

/** The pins of a lock. Each name maps to the definition that was accepted, and its hash. */
export type Pins = Map<string, { hash: string; definition: unknown }>;

/** New words for a tool or an argument. An empty description removes the one that it has. */
export interface Rewording {
  description?: string;
  arguments?: Record<string, Rewording>;
}

/** The changes to each tool, by the name that the target gives it. `false` hides a tool. */
export type Changes = Record<string, false | (Rewording & { name?: string })>;

/** A variant file, as it was read. */
export interface AppliedVariant {
  file: string;
  /** The keys by which the file names its target. */
  source: { target: string; cwd?: string; config?: string };
  tools: Changes;
  /** `FILE:LINE` of the `target`, and of each tool and argument by the JSON of its names. */
  places: Record<string, string>;
  /** The file's target. Its own variant, filters and lock apply before these changes do. */
  base: ServerEntry;
}

/** All that the client knows about a server before it connects. */
export interface ServerEntry {
  name: string;
  transport: Program | Endpoint;
  /** A time limit in milliseconds, which replaces the defaults for starting and for a call. */
  timeout?: number;
  /**
   * Whether the server is one of Larkspur's own. Then its `readOnlyHint` is trusted and its stderr
   * is shown.
   */
  bundled?: boolean;
  /**
   * Whether the server works on a copy of sample data. An approval given for it does not carry over
   * to the real data.
   */
  isScratch?: boolean;
  /** The snapshot file that the server answers from, if it is a recording. */
  snapshot?: string;
  /** The variant file that changes the server's tools. The filters and the lock see its result. */
  variant?: AppliedVariant;
  /**
   * Whether the user typed the server's options on the command line. A mistake in them is then a
   * usage error.
   */
  typed?: boolean;
  /** The config file that the entry is from, spelled as the user gave it. */
  configFile?: string;
  /** A disabled server is not started until the user switches it on. */
  disabled?: boolean;
  /**
   * Why the server can't be started. For a disabled entry, this is shown only when someone switches
   * it on.
   */
  problem?: string;
  includeTools?: string[];
  excludeTools?: string[];
  /**
   * The pinned tools, if the config has a lock. A tool that is new or differs from its pin is
   * withheld.
   */
  pins?: Pins;
  /** The client capabilities that the server was told of when it was locked. */
  pinnedCapabilities?: string[];
  /**
   * The server's instructions when it was locked. If there is a lock, different instructions are
   * withheld.
   */
  pinnedInstructions?: string;
  /**
   * The pinned prompts, if the lock has them. A prompt that is new or differs from its pin is
   * refused.
   */
  pinnedPrompts?: Pins;
  /** The pinned views of Apps, if the lock has them. Under a lock, no other view is drawn. */
  pinnedViews?: Pins;
  /** Set if the config's folder has a lock that was made only for other configs or servers. */
  isUnlocked?: boolean;
  /**
   * Secrets that came into the entry through variables. The entry's own field names may not reveal
   * them as secrets.
   */
  secrets?: string[];
  /** Example lines for this server, which the chat's greeting suggests. */
  suggestions?: string[];
}

/** An entry, and then the target of each variant file under it. */
export function layersOf(entry: ServerEntry): ServerEntry[] {
  return [entry, ...(entry.variant ? layersOf(entry.variant.base) : [])];
}

/** A placeholder for an entry that could not be read. */
export function unusableEntry(name: string, problem: string): ServerEntry {
  return { name, problem, transport: { type: "stdio", command: "", args: [], env: {} } };
}

export function isValidHeader(name: string, value: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(name) && !/[^\t -~\x80-\xff]/.test(value.trim());
}
