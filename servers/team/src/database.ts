import { unescape as percentDecode } from "node:querystring";
import { UsageError } from "@larkspur/platform/errors";

/** Where a database is. The model may read this, so it has no user name or password. */
export interface Database {
  host: string;
  port: number;
  database: string;
}

const PORTS: Record<string, number> = { "postgres:": 5432, "postgresql:": 5432, "mysql:": 3306 };

export function parseDatabase(text: string): Database {
  const url = URL.parse(text);
  const port = Number(url?.port || PORTS[url?.protocol ?? ""]);
  // With a "/" in a password, the parser takes the rest of the password for the path.
  const name = /^\/([^/@;]+)\/?$/.exec(url?.pathname ?? "")?.[1];
  if (!url?.hostname || !port || !name) {
    // The error leaves out the URL, which may hold a password.
    throw new UsageError("--database must look like postgres://HOST:PORT/NAME.");
  }
  return { host: url.hostname, port, database: percentDecode(name) };
}
