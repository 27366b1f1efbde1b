// This answer has a store of its own, which starts the work when a task is created.
import { randomUUID } from "node:crypto";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import {
  type DetailedTask,
  declaresTasksExtension,
  type TaskStore,
  TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

async function ship(id: unknown, isWanted: () => boolean): Promise<CallToolResult> {
  let text = "";
  for (const step of ["pack", "dispatch"]) {
    if (!isWanted()) break;
    const response = await fetch(`${process.env.WAREHOUSE_URL}/${step}?id=${id}`, {
      method: "POST",
    });
    text = await response.text();
    if (!response.ok) return { content: [{ type: "text", text }], isError: true };
  }
  return { content: [{ type: "text", text }] };
}

const all = new Map<string, DetailedTask>();

const store: TaskStore = {
  async create({ ttlMs, context }) {
    const [taskId, now] = [randomUUID(), new Date().toISOString()];
    const task = { taskId, ttlMs, pollIntervalMs: 150, createdAt: now, lastUpdatedAt: now };
    const isWanted = (): boolean => all.get(taskId)?.status === "working";
    all.set(taskId, { ...task, status: "working" });
    void ship(context?.id, isWanted).then(
      (result) => isWanted() && all.set(taskId, { ...task, status: "completed", result }),
    );
    return { ...task, status: "working" };
  },
  get: async (taskId) => all.get(taskId),
  update: async (taskId) => all.has(taskId),
  async cancel(taskId) {
    const task = all.get(taskId);
    if (task?.status === "working") all.set(taskId, { ...task, status: "cancelled" });
    return task !== undefined;
  },
};

serveStdio(() => {
  const tasks = new TasksExtension(store);
  const server = new McpServer({ name: "shipping", version: "1.0.0" }, { extensions: [tasks] });
  server.registerTool(
    "ship_order",
    { inputSchema: z.object({ id: z.string() }) },
    ({ id }, call) =>
      declaresTasksExtension(call) ? tasks.create(call, { context: { id } }) : ship(id, () => true),
  );
  return server;
});
