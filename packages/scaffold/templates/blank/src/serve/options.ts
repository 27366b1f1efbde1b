// Reads the command line, and refuses options that would be unsafe.
import { parseArgs } from "node:util";

/** A flag with a `value` takes text, and `--help` calls that text by this word. */
export type Flags = Record<string, { value?: string; help: string }>;
type Values = Record<string, string | boolean | undefined>;

export interface HttpOptions {
  port: number;
  host: string;
  oauth?: { issuer: string; resource: string };
}

const FLAGS: Flags = {
  http: { value: "PORT", help: "serve Streamable HTTP at /mcp, not stdio; 0 picks a port" },
  host: { value: "ADDRESS", help: "where to listen (default: 127.0.0.1)" },
  issuer: { value: "URL", help: "let in only callers with a JWT from this OAuth issuer" },
  resource: { value: "URL", help: "this server's URL as clients write it, the JWTs' audience" },
  help: { help: "show these options" },
};

/** Pass any flags of your own, and read them from `values`. */
export function readOptions(own: Flags = {}): { http?: HttpOptions; values: Values } {
  const values = parse({ ...own, ...FLAGS });
  const { http, host, issuer, resource } = values as Record<string, string | undefined>;

  if (http === undefined) {
    if ((host ?? issuer ?? resource) === undefined) return { values };
    fail("--host, --issuer and --resource need --http PORT.");
  }
  if (!/^\d+$/.test(http) || Number(http) > 65_535) {
    fail(`--http takes a port from 1 to 65535, or 0 to pick one, not "${http}".`);
  }
  if (host === "") fail("--host is empty. Give it an address, such as 0.0.0.0.");
  const address = { port: Number(http), host: host ?? "127.0.0.1" };

  if (issuer === undefined && resource === undefined) {
    if (["127.0.0.1", "::1", "localhost"].includes(address.host)) return { values, http: address };
    fail(`--host ${host} may let other machines connect, so it needs --issuer and --resource.`);
  }
  if (issuer === undefined || resource === undefined) {
    fail("--issuer and --resource go together: who issues the tokens, and this server's URL.");
  }
  const oauth = { issuer: secure(issuer, "--issuer"), resource: secure(resource, "--resource") };
  return { values, http: { ...address, oauth } };
}

function parse(flags: Flags): Values {
  const entries = Object.entries(flags);
  const options = Object.fromEntries(
    entries.map(([name, { value }]) => [name, { type: value ? "string" : "boolean" } as const]),
  );
  try {
    const { values } = parseArgs({ options });
    if (!values.help) return values;
  } catch (error) {
    fail(`${(error as Error).message}\n--help lists the options.`);
  }
  for (const [name, { value = "", help }] of entries) {
    console.log(`--${name} ${value}\n    ${help}`);
  }
  process.exit(0);
}

/** Refuses plain HTTP to another machine, where others could read tokens or swap signing keys. */
export function secure(text: string, name: string): string {
  if (URL.canParse(text) && !/[\s#]/.test(text)) {
    const { protocol, hostname, username, password } = new URL(text);
    const isLocal = protocol === "http:" && ["127.0.0.1", "localhost"].includes(hostname);
    if ((protocol === "https:" || isLocal) && !username && !password) return text;
  }
  fail(
    `${name} must be an https:// URL with no password or fragment. Only localhost may use http.`,
  );
}

/** Ends a server that can't start, with one message and no stack trace. */
export function fail(message: string): never {
  console.error(message);
  process.exit(2);
}
