// This answer uses the SDK's low-level API. It works through a queue, reports 0 before it begins,
// and gives the signal to fetch, so that a cancel also ends the request that is under way.
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const input = z.object({ customers: z.array(z.string()) });

serveStdio(() => {
  const server = new Server({ name: "mail", version: "1.0.0" }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", () => ({
    tools: [
      {
        name: "send_reminders",
        inputSchema: { type: "object", properties: { customers: { type: "array" } } },
      },
    ],
  }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq: { signal, notify } }) => {
    const queue = input.parse(params.arguments).customers;
    const [total, progressToken] = [queue.length, params._meta?.progressToken];
    for (;;) {
      const report = { progressToken, progress: total - queue.length, total, message: "Mailing" };
      if (progressToken != null) await notify({ method: "notifications/progress", params: report });
      const to = queue.shift();
      if (to === undefined) return { content: [{ type: "text", text: "All have been reminded." }] };
      const query = new URLSearchParams({ to });
      await fetch(`${process.env.MAIL_URL}/send?${query}`, { method: "POST", signal });
    }
  });

  return server;
});
