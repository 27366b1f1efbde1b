// The bundled servers, found from their folders so that a new one is tested with no change here.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { serveOverHttp } from "@larkspur/testing/http";
import { deadOrigin } from "@larkspur/testing/loopback";
import { LARKSPUR } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";

export const ROOT = join(import.meta.dirname, "../../..");

export const SERVERS = readdirSync(join(ROOT, "servers")).filter((name) =>
  existsSync(join(ROOT, "servers", name, "package.json")),
);

/** Every server, and every `NAME:VARIANT`. */
export const TARGETS = SERVERS.flatMap((name) => {
  const folder = join(ROOT, "servers", name, "src/variants");
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return [name, ...files.map((file) => `${name}:${basename(file, ".ts")}`)];
});

export function serverFile(name: string, file: string): string {
  return readFileSync(join(ROOT, "servers", name, file), "utf8");
}

export interface Command {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** An empty home, and a loopback address in place of each outside service. */
export async function offlineEnv(): Promise<Record<string, string>> {
  const nowhere = await deadOrigin();
  return {
    LARKSPUR_HOME: scratchFolder(),
    OPEN_METEO_URL: nowhere,
    OPENWEATHERMAP_URL: nowhere,
    ARXIV_URL: nowhere,
  };
}

function serveArgs(target: string): string[] {
  return ["serve", target, ...(target.startsWith("weather") ? ["--provider", "sample"] : [])];
}

export async function overStdio(target: string): Promise<Command> {
  const args = [fileURLToPath(LARKSPUR), ...serveArgs(target)];
  return { command: process.execPath, args, env: await offlineEnv() };
}

export async function overHttp(target: string, options: string[] = []): Promise<URL> {
  const env = await offlineEnv();
  return (await serveOverHttp(LARKSPUR, [...serveArgs(target), ...options], { env })).url;
}

export const TOKENS = { admin: "token-of-an-admin", reader: "token-of-a-reader" };

export function tokensOption(): string[] {
  const text = JSON.stringify({ [TOKENS.admin]: "admin", [TOKENS.reader]: "read-only" });
  return ["--tokens", join(scratchFolder({ "tokens.json": text }), "tokens.json")];
}

/** How a client reaches a server: a command to start, or a URL and its token. */
export type Address = Command | { url: string; token: string };

export const TRANSPORTS: Record<string, (target: string) => Promise<Address>> = {
  stdio: overStdio,
  HTTP: async (target) => ({
    url: (await overHttp(target, tokensOption())).href,
    token: TOKENS.admin,
  }),
};
