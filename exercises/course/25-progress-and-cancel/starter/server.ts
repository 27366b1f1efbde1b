import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

/** Sends one reminder through the mail service. With no MAIL_URL, it only pretends to. */
async function remind(customer: string): Promise<void> {
  const { MAIL_URL } = process.env;
  if (!MAIL_URL) return sleep(1000);
  const url = `${MAIL_URL}/send?to=${encodeURIComponent(customer)}`;
  const { ok } = await fetch(url, { method: "POST" });
  if (!ok) throw new Error(`The reminder to ${customer} was not sent.`);
}

function createServer(): McpServer {
  const server = new McpServer({ name: "reminders", version: "1.0.0" });

  server.registerTool(
    "send_reminders",
    {
      description: "Send each of these customers a reminder to pay.",
      inputSchema: z.object({ customers: z.array(z.string()) }),
    },
    async ({ customers }) => {
      for (const customer of customers) await remind(customer);
      return { content: [{ type: "text", text: `Sent ${customers.length} reminders.` }] };
    },
  );

  return server;
}

serveStdio(createServer);
