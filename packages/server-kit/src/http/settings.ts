// Turns the HTTP options into the address to listen on and the rules of access.
import { isIPv6 } from "node:net";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { isLoopback } from "@larkspur/platform/network";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { warn } from "../log.ts";
import type { SharedOptions } from "../options.ts";
import type { Access } from "./guards.ts";
import { readTokens } from "./tokens.ts";

export async function httpSettings({
  http = "",
  host: givenHost = "127.0.0.1",
  allowedHost = [],
  tokens,
  issuer: issuerUrl,
  resource,
  readOnly = false,
}: SharedOptions): Promise<{ host: string; port: number; access: Access }> {
  if (!/^\d+$/.test(http) || Number(http) > 65_535) {
    throw new UsageError(`--http takes a port from 1 to 65535, or 0 to pick one, not "${http}".`);
  }
  const host = givenHost.replace(/^\[(.*)\]$/, "$1");
  if (!isIPv6(host) && !/^[\w.-]+$/.test(host)) {
    throw new UsageError(`--host takes an address such as 0.0.0.0, with no port, not "${host}".`);
  }
  // An unset shell variable must not switch the tokens off.
  if (tokens?.trim() === "") throw new UsageError("--tokens is empty. Give it a file.");

  if ((issuerUrl === undefined) !== (resource === undefined)) {
    throw new UsageError(
      "--issuer and --resource go together: who issues the tokens, and this server's URL as its clients write it.",
    );
  }
  const issuer =
    issuerUrl === undefined
      ? undefined
      : new (await import("./issuer.ts")).Issuer(issuerUrl, resource ?? "");
  const isGuarded = Boolean(tokens || issuer);

  const bound = hostnameOf(host, "--host");
  const allowed = [...allowedHost, ...(resource ? [resource] : [])].map((name) =>
    hostnameOf(name, "--allowed-host"),
  );
  if (!isLoopback(bound)) {
    const missing = [];
    if (allowed.length === 0) missing.push("--allowed-host NAME (the name in the clients' URL)");
    if (!isGuarded) missing.push('--tokens FILE (such as {"TOKEN": "read-only"}) or --issuer URL');
    if (missing.length > 0) {
      throw new UsageError(
        `--host ${host} lets other machines connect, so it needs ${missing.join(" and ")}.`,
      );
    }
  } else if (!isGuarded && !allowed.every(isLoopback)) {
    warn("With no --tokens, anyone who reaches this server through a proxy can use it.");
  }

  const hostnames = [...localhostAllowedHostnames(), ...[bound].filter(isLoopback), ...allowed];
  const known = tokens ? await readTokens(userPath(tokens)) : undefined;
  return { host, port: Number(http), access: { hostnames, tokens: known, issuer, readOnly } };
}

/** An address as it is written in a URL. */
export function urlHost(address: string): string {
  return isIPv6(address) ? `[${address}]` : address;
}

/** The bare host name, as guards.ts compares it. People also give one with a port, or as a URL. */
function hostnameOf(name: string, flag: string): string {
  const hostname = URL.parse(name.includes("://") ? name : `http://${urlHost(name)}`)?.hostname;
  if (hostname && !/[*,]/.test(hostname)) return hostname;
  throw new UsageError(`${flag} takes one exact name, such as mcp.example.com, not "${name}".`);
}
