import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, globSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, type TestContext } from "vitest";
import { deadOrigin } from "./loopback.ts";
import { scratchFolder } from "./scratch.ts";

const PASSWORD = "loopback-password";
const NOBODY = 65534;

/** Starts a new PostgreSQL on loopback until the test ends. Skips the test where none is installed. */
export async function startPostgres({
  skip,
}: Pick<TestContext, "skip">): Promise<{ url: string; sql: (text: string) => string }> {
  const folders = [
    ...globSync("/usr/lib/postgresql/*/bin"),
    ...(process.env.PATH ?? "").split(delimiter),
  ];
  const bin =
    folders.find((folder) => existsSync(join(folder, "initdb"))) ?? skip("needs PostgreSQL");

  const cwd = scratchFolder();
  const user = unprivileged(cwd);
  writeFileSync(join(cwd, "password"), PASSWORD);
  const init = [
    "-D",
    "data",
    "-U",
    "larkspur",
    "-E",
    "UTF8",
    "--auth=scram-sha-256",
    "--pwfile=password",
    "--no-sync",
  ];
  execFileSync(join(bin, "initdb"), init, { cwd, ...user });

  const { port } = new URL(await deadOrigin());
  const server = spawn(
    join(bin, "postgres"),
    ["-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"],
    { cwd, stdio: "ignore", ...user },
  );
  onTestFinished(async () => {
    if (server.kill("SIGQUIT")) await once(server, "exit");
  });

  const url = `postgres://larkspur:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const sql = (text: string): string =>
    execFileSync(join(bin, "psql"), [url, "-XAtc", text], {
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  await expect.poll(() => sql("SELECT 1")).toBe("1");
  return { url, sql };
}

/** Puts PgBouncer, in transaction mode, in front of a database. Skips the test where none is installed. */
export async function startPgBouncer(
  database: string,
  { skip }: Pick<TestContext, "skip">,
): Promise<string> {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  const program =
    folders.map((folder) => join(folder, "pgbouncer")).find(existsSync) ?? skip("needs PgBouncer");
  const url = new URL(database);
  const { port } = new URL(await deadOrigin());
  const settings = [
    "[databases]",
    `postgres = host=127.0.0.1 port=${url.port} user=${url.username} password=${url.password}`,
    "[pgbouncer]",
    ...["listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir ="],
    ...["auth_type = any", "pool_mode = transaction"],
  ];
  const cwd = scratchFolder({ "pgbouncer.ini": settings.join("\n") });
  const user = unprivileged(cwd);
  const pooler = spawn(program, ["pgbouncer.ini"], { cwd, ...user });
  onTestFinished(() => void pooler.kill("SIGKILL"));
  let log = "";
  pooler.stderr.on("data", (text) => {
    log += text;
  });
  await expect.poll(() => log).toContain("process up");
  url.port = port;
  return url.href;
}

/**
 * Gives the folder to the user `nobody` when tests run as root, since PostgreSQL and PgBouncer
 * refuse to run as root.
 */
function unprivileged(folder: string): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  chownSync(folder, NOBODY, NOBODY);
  return { uid: NOBODY, gid: NOBODY };
}
