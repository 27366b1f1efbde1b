// Keeps MCP tasks in the bookings' SQLite file, so that they outlive the process. Nothing runs in the
// background: whenever a client asks about a task, each unfinished one takes a step, oldest first.
import { randomUUID } from "node:crypto";
import type { InputResponses } from "@modelcontextprotocol/server";
import type {
  CreateTaskParams,
  DetailedTask,
  Task,
  TaskAccess,
  TaskStore,
} from "@modelcontextprotocol/server/ext/tasks";
import { changeStore, type Store } from "./store.ts";

/** The part of a task that changes. Each status but `working` and `cancelled` has one more field. */
export type State = Pick<Task, "status" | "statusMessage"> &
  Partial<Record<"result" | "error" | "inputRequests", object>>;

/** Works out a task's state from what it was created with, and from the user's answers so far. */
export type Step<Context> = (context: Context, store: Store, answers: InputResponses) => State;

type Row = Record<"id" | "created" | "updated" | "context" | "answers" | "state", string> & {
  ttl: number | null;
  poll: number | null;
};

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS tasks (
    id TEXT NOT NULL UNIQUE,
    owner TEXT,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    ttl INTEGER,
    poll INTEGER,
    context TEXT NOT NULL,
    answers TEXT NOT NULL DEFAULT '{}',
    state TEXT NOT NULL DEFAULT '{"status":"working"}'
  ) STRICT;
  DELETE FROM tasks WHERE unixepoch(created, 'subsec') + ttl / 1000.0 < unixepoch('subsec');`;

const UNFINISHED = "state ->> 'status' IN ('working', 'input_required')";

export class SqliteTaskStore<Context> implements TaskStore {
  readonly #dir: string;
  readonly #step: Step<Context>;

  constructor(dir: string, step: Step<Context>) {
    this.#dir = dir;
    this.#step = step;
  }

  create({ principal, ttlMs, pollIntervalMs, context = {} }: CreateTaskParams): Promise<Task> {
    const [id, now] = [randomUUID(), new Date().toISOString()];
    return this.#change((store) => {
      const row = store
        .prepare(
          `INSERT INTO tasks (id, owner, created, updated, ttl, poll, context)
           VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *`,
        )
        .get(id, principal, now, now, ttlMs, pollIntervalMs, JSON.stringify(context));
      return taskOf(row as Row);
    });
  }

  get(id: string, access?: TaskAccess): Promise<DetailedTask | undefined> {
    return this.#change((store) => {
      const unfinished = `SELECT * FROM tasks WHERE ${UNFINISHED} ORDER BY rowid`;
      for (const row of store.prepare<[], Row>(unfinished).all())
        setState(
          store,
          row.id,
          this.#step(JSON.parse(row.context), store, JSON.parse(row.answers)),
        );
      const row = find(store, id, access);
      return row && taskOf(row);
    });
  }

  /** Keeps the answers to the questions that the task is asking, and ignores any others. */
  update(id: string, responses: InputResponses, access?: TaskAccess): Promise<boolean> {
    return this.#change((store) => {
      const row = find(store, id, access);
      if (!row) return false;
      const asked = Object.keys(JSON.parse(row.state).inputRequests ?? {});
      const given = Object.entries(responses).filter(([key]) => asked.includes(key));
      const answers = JSON.stringify({ ...Object.fromEntries(given), ...JSON.parse(row.answers) });
      store.prepare("UPDATE tasks SET answers = ? WHERE id = ?").run(answers, id);
      return true;
    });
  }

  cancel(id: string, access?: TaskAccess): Promise<boolean> {
    return this.#change((store) => {
      if (!find(store, id, access)) return false;
      setState(store, id, { status: "cancelled" });
      return true;
    });
  }

  /** A step's booking and its task's new state are one transaction, so a crash can't part them. */
  #change<T>(change: (store: Store) => T): Promise<T> {
    return changeStore(this.#dir, (store) => change(store.exec(SCHEMA)));
  }
}

/** Another caller's task is not found, just as if there were none. */
function find(store: Store, id: string, access?: TaskAccess): Row | undefined {
  return store
    .prepare<unknown[], Row>("SELECT * FROM tasks WHERE id = ? AND owner IS ?")
    .get(id, access?.principal);
}

/** A task that has ended never changes again. */
function setState(store: Store, id: string, state: State): void {
  store
    .prepare(
      `UPDATE tasks SET state = :state, updated = :now
       WHERE id = :id AND state != :state AND ${UNFINISHED}`,
    )
    .run({ id, state: JSON.stringify(state), now: new Date().toISOString() });
}

function taskOf({ id, created, updated, ttl, poll, state }: Row): DetailedTask {
  return {
    taskId: id,
    createdAt: created,
    lastUpdatedAt: updated,
    ttlMs: ttl,
    pollIntervalMs: poll ?? undefined,
    ...JSON.parse(state),
  };
}
