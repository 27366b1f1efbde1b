// Follows a task to its end. A task is a call that the server answers at once with an id, and goes
// on working at. This file is loaded only when a task is met.
import { setTimeout as sleep } from "node:timers/promises";
import { anySignal } from "@larkspur/platform/async";
import { messageOf } from "@larkspur/platform/errors";
import {
  type CallToolResult,
  INVALID_PARAMS,
  METHOD_NOT_FOUND,
  type Progress,
  ProtocolError,
} from "@modelcontextprotocol/client";
import { UnreachableError } from "../errors.ts";
import { type Task, TaskRequests, type TaskServer } from "./task-requests.ts";

/** In milliseconds: the wait between polls if the server suggests none, and the bounds on one that it does. */
const POLL = { usual: 1000, least: 100, most: 60_000 };
/** A poll changes nothing, so one that fails is sent again, as the server may be restarting. */
const RETRY_MILLISECONDS = [500, 1000, 2000, 4000];
/** How long a user who has cancelled waits for the server to hear of it. */
const CANCEL_MILLISECONDS = 2000;

interface FollowOptions {
  signal: AbortSignal;
  /** Gets each new status of the task. `progress` only counts the changes. */
  onprogress?: (progress: Progress & { taskStatus: Task["status"] }) => void;
  onTask?: (taskId: string) => Promise<void> | void;
  taskTimeout?: number;
}

class ForgottenError extends UnreachableError {}

/**
 * Gives a task's result, or throws its error, as an ordinary call would. If it stops waiting for any
 * other reason, it cancels the task at the server.
 */
export async function followTask(
  server: TaskServer,
  taskId: string,
  { signal: cancel, onprogress, onTask, taskTimeout }: FollowOptions,
): Promise<CallToolResult> {
  const timeout = taskTimeout ? AbortSignal.timeout(taskTimeout) : undefined;
  const signal = anySignal(cancel, timeout);
  const requests = new TaskRequests(server, taskId, signal);
  let task: Task;
  try {
    signal.throwIfAborted();
    await onTask?.(taskId);
    task = await waitForEnd(requests, onprogress);
  } catch (error) {
    if (error instanceof ForgottenError) throw error;
    await requests.cancel(AbortSignal.timeout(CANCEL_MILLISECONDS)).catch((failure) => {
      server.warn(
        `${server.name} did not cancel the task ${taskId}, which may still be running: ${messageOf(failure)}`,
      );
    });
    cancel.throwIfAborted();
    const cause = timeout?.aborted
      ? `it did not end within ${Number(taskTimeout) / 1000} s. A "timeout" in the server's config entry, in milliseconds, allows longer.`
      : messageOf(error);
    throw new UnreachableError(`The task of ${server.name} was given up: ${cause}`);
  }

  if (task.status !== "cancelled") return requests.result(task);
  const reason = task.statusMessage ? ` It said: ${task.statusMessage}` : "";
  const text = `The server cancelled this task, which may have had some of its effect.${reason}`;
  return { isError: true, content: [{ type: "text", text }] };
}

async function waitForEnd(
  requests: TaskRequests,
  onprogress: FollowOptions["onprogress"],
): Promise<Task> {
  let [progress, shown] = [0, ""];
  for (;;) {
    const task = await poll(requests);
    if (task.status !== "working" && task.status !== "input_required") return task;

    const message = task.statusMessage || task.status.replace("_", " ");
    if (message !== shown) onprogress?.({ progress: ++progress, message, taskStatus: task.status });
    shown = message;
    if (task.status === "input_required") await requests.answer(task);

    const wait = Math.min(Math.max(task.pollIntervalMs ?? POLL.usual, POLL.least), POLL.most);
    await sleep(wait, undefined, { signal: requests.signal });
  }
}

async function poll(requests: TaskRequests): Promise<Task> {
  const { server, signal } = requests;
  for (let failures = 0; ; failures++) {
    try {
      signal.throwIfAborted();
      return await requests.get();
    } catch (error) {
      if (error instanceof ProtocolError && [INVALID_PARAMS, METHOD_NOT_FOUND].includes(error.code))
        throw new ForgottenError(
          `${server.name} no longer knows this call's task, so its outcome is unknown: ${error.message}`,
        );
      const wait = RETRY_MILLISECONDS[failures];
      if (wait === undefined) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
}
