import { setTimeout as sleep } from "node:timers/promises";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import {
  declaresTasksExtension,
  InMemoryTaskStore,
  TasksExtension,
} from "@modelcontextprotocol/server/ext/tasks";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

/** Has the warehouse do one step, and gives its answer. With no WAREHOUSE_URL, it only pretends to. */
async function warehouse(step: "pack" | "dispatch", id: string): Promise<string> {
  const { WAREHOUSE_URL } = process.env;
  if (!WAREHOUSE_URL) return sleep(2000, "TRACK-1");
  const url = `${WAREHOUSE_URL}/${step}?id=${encodeURIComponent(id)}`;
  const response = await fetch(url, { method: "POST" });
  const answer = String(await response.json());
  if (!response.ok) throw new Error(answer);
  return answer;
}

async function ship(id: string, signal: AbortSignal): Promise<CallToolResult> {
  await warehouse("pack", id);
  signal.throwIfAborted();
  const code = await warehouse("dispatch", id);
  return { content: [{ type: "text", text: `Order ${id} has the tracking code ${code}.` }] };
}

function failure({ message }: Error): CallToolResult {
  return { content: [{ type: "text", text: message }], isError: true };
}

const store = new InMemoryTaskStore();

function createServer(): McpServer {
  const tasks = new TasksExtension(store);
  const server = new McpServer({ name: "shipping", version: "1.0.0" }, { extensions: [tasks] });

  server.registerTool(
    "ship_order",
    { description: "Pack and dispatch an order.", inputSchema: z.object({ id: z.string() }) },
    async ({ id }, context) => {
      if (!declaresTasksExtension(context)) return ship(id, context.mcpReq.signal);

      const task = await tasks.create(context, { pollIntervalMs: 100 });
      const handle = store.handle(task.taskId);
      // The work is not awaited, so nothing else would catch its error.
      void ship(id, handle.signal).catch(failure).then(handle.complete);
      return task;
    },
  );

  return server;
}

serveStdio(createServer);
