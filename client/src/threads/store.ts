import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import type { ThreadStore } from "./store-interface.ts";

export type { ThreadStore };

/** The store that `--store` names: a PostgreSQL URL or a SQLite file. */
export async function openStore(
  place: string | undefined,
  home: string,
  { mustExist = false } = {},
): Promise<ThreadStore> {
  if (place && /^postgres(ql)?:\/\//i.test(place))
    return (await import("./postgres.ts")).openPostgresStore(place);

  const file =
    place === undefined ? join(home, "threads.db") : place.replace(/^sqlite:(\/\/)?/i, "");
  if (!file || /^\w{2,}:\/\//.test(file)) {
    throw new UsageError("--store takes a postgres:// URL, or the path of a SQLite file.");
  }
  if (mustExist && place && !existsSync(userPath(file)))
    throw new UsageError(
      `There is no store at ${userPath(file)}. Check the path given to --store.`,
    );
  return (await import("./sqlite.ts")).openSqliteStore(userPath(file));
}
