import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { codeOf, messageOf, UsageError } from "@larkspur/platform/errors";
import pg from "pg";
import { checkFormat, FORMAT_VERSION, nameHash, type ThreadRecord } from "./record.ts";
import { messageFromJson, messageToJson, serializer } from "./serializer.ts";
import type { ThreadStore } from "./store-interface.ts";

/** A schema of our own keeps these tables apart from another LangGraph program's. */
const SCHEMA = "larkspur";

const SAVE_RECORD = `INSERT INTO ${SCHEMA}.threads VALUES ($1, $2, $3, $4, $5)
  ON CONFLICT (name) DO UPDATE SET chain = $2, title = $3, turns = $4, updated = $5`;

/**
 * Saves a record and its archive in one statement, so that both are saved or neither. $6 is a
 * position in the archive, and $7 is the messages from there on.
 */
const SAVE_WITH_ARCHIVE = `
  WITH record AS (${SAVE_RECORD}),
  surplus AS (
    DELETE FROM ${SCHEMA}.archive WHERE thread = $1 AND position >= $6 + cardinality($7::text[])
  )
  INSERT INTO ${SCHEMA}.archive
  SELECT $1, $6 + number - 1, message FROM unnest($7) WITH ORDINALITY AS given (message, number)
  ON CONFLICT (thread, position) DO UPDATE SET message = excluded.message`;

const REMOVE = `
  WITH record AS (DELETE FROM ${SCHEMA}.threads WHERE name = $1)
  DELETE FROM ${SCHEMA}.archive WHERE thread = $1`;

/** Format 3 added the archive. */
const CREATE_ARCHIVE = `CREATE TABLE ${SCHEMA}.archive (
  thread text NOT NULL, position integer NOT NULL, message text NOT NULL,
  PRIMARY KEY (thread, position)
)`;

export async function openPostgresStore(url: string): Promise<ThreadStore> {
  const settings = { connectionString: url, connectionTimeoutMillis: 10_000, keepAlive: true };
  const pool = new pg.Pool({ ...settings, max: 4 });
  // An idle connection that breaks is replaced when it is next needed.
  pool.on("error", () => {});
  const checkpointer = new PostgresSaver(pool, serializer, { schema: SCHEMA });
  await setUp(pool, checkpointer, settings);

  const locks = new Set<pg.Client>();
  const failed = (error: unknown): never => {
    throw new Error(
      `The store at ${placeOf(url)} failed: ${messageOf(error) || codeOf(error)}. Start the chat again to reconnect.`,
    );
  };
  async function query<Row extends object>(text: string, ...values: unknown[]): Promise<Row[]> {
    // A broken connection loses its advisory lock on a thread, so each is checked before a query.
    for (const held of locks) await held.query("SELECT 1").catch(failed);
    return (await pool.query<Row>(text, values).catch(failed)).rows;
  }
  const keyOf = (name: string): string =>
    BigInt.asIntN(64, BigInt(`0x${nameHash(name)}`)).toString();

  return {
    checkpointer,
    list: () => query<ThreadRecord>(`SELECT * FROM ${SCHEMA}.threads ORDER BY updated DESC`),
    find: async (name) =>
      (await query<ThreadRecord>(`SELECT * FROM ${SCHEMA}.threads WHERE name = $1`, name))[0],
    async readArchive(name) {
      const rows = await query<{ message: string }>(
        `SELECT message FROM ${SCHEMA}.archive WHERE thread = $1 ORDER BY position`,
        name,
      );
      return rows.map(({ message }) => messageFromJson(message));
    },
    async save({ name, chain, title, turns, updated }, change) {
      const record = [name, chain, title, turns, updated];
      if (!change) await query(SAVE_RECORD, ...record);
      else
        await query(SAVE_WITH_ARCHIVE, ...record, change.from, change.messages.map(messageToJson));
    },
    remove: async (name) => void (await query(REMOVE, name)),
    async acquire(name) {
      // Wait a moment, since PostgreSQL may not yet have noticed that the last holder was killed.
      const held = await holdLock(settings, `'${keyOf(name)}'::bigint`, 500).catch((error) =>
        codeOf(error) === "55P03" ? undefined : failed(error),
      );
      if (!held) return undefined;
      locks.add(held);
      return async () => {
        if (locks.delete(held)) await release(held);
      };
    },
    async close() {
      await Promise.all([...locks].map(release));
      locks.clear();
      await pool.end();
    },
  };
}

/**
 * Takes a PostgreSQL advisory lock in a transaction that stays open, on a connection of its own. A
 * lock that belonged to the connection would not do: a pooler such as PgBouncer lends one
 * connection to several clients.
 */
async function holdLock(
  settings: pg.ClientConfig,
  key: string,
  milliseconds: number,
): Promise<pg.Client> {
  const client = new pg.Client(settings).on("error", () => {});
  try {
    await client.connect();
    await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = ${milliseconds}; SET LOCAL idle_in_transaction_session_timeout = 0;
      SELECT pg_advisory_xact_lock(${key})`);
    return client;
  } catch (error) {
    await client.end();
    throw error;
  }
}

async function release(held: pg.Client): Promise<void> {
  await held.query("ROLLBACK").catch(() => {});
  await held.end();
}

async function setUp(
  pool: pg.Pool,
  checkpointer: PostgresSaver,
  settings: pg.ClientConfig & { connectionString: string },
): Promise<void> {
  const place = placeOf(settings.connectionString);
  let held: pg.Client | undefined;
  try {
    // Two processes that create the same tables at once would both fail.
    held = await holdLock(settings, `hashtext('${SCHEMA}'), 0`, 0);
    const made = await pool.query("SELECT to_regclass($1) AS found", [`${SCHEMA}.format`]);
    if (made.rows[0].found) {
      const { version } = (await pool.query(`SELECT version FROM ${SCHEMA}.format`)).rows[0];
      checkFormat(version, place);
      // The version is raised so that an older Larkspur refuses this store.
      if (version < FORMAT_VERSION)
        await pool.query(
          `${CREATE_ARCHIVE}; UPDATE ${SCHEMA}.format SET version = ${FORMAT_VERSION}`,
        );
    } else {
      await checkpointer.setup();
      await pool.query(`
        CREATE TABLE ${SCHEMA}.threads (
          name text PRIMARY KEY, chain integer NOT NULL, title text NOT NULL,
          turns integer NOT NULL, updated text NOT NULL
        );
        ${CREATE_ARCHIVE};
        CREATE TABLE ${SCHEMA}.format AS SELECT ${FORMAT_VERSION} AS version;
      `);
    }
  } catch (error) {
    await pool.end();
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      `Can't open the store at ${place}: ${messageOf(error) || codeOf(error)}. Check the --store URL, and that the database exists.`,
    );
  } finally {
    if (held) await release(held);
  }
}

/** The URL without its user, password and parameters. */
function placeOf(url: string): string {
  const parsed = url.includes("@") && !URL.parse(url)?.username ? null : URL.parse(url);
  return parsed ? `postgres://${parsed.host}${parsed.pathname}` : "that URL";
}
