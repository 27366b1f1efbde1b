// This answer has a record for its schema, rounds the mean, refuses an empty array in the handler,
// and repeats the data as JSON text.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const outputSchema = z.record(z.enum(["count", "lowest", "highest", "mean"]), z.number());

serveStdio(() => {
  const server = new McpServer({ name: "readings", version: "1.0.0" });

  server.registerTool(
    "summarize_readings",
    { inputSchema: z.object({ temperatures: z.number().array() }), outputSchema },
    ({ temperatures }) => {
      const sorted = temperatures.toSorted((a, b) => a - b);
      const count = sorted.length;
      if (count === 0) return { content: [{ type: "text", text: "No readings." }], isError: true };

      const mean = Math.round((10 * sorted.reduce((sum, each) => sum + each)) / count) / 10;
      const summary = { count, lowest: sorted[0], highest: sorted.at(-1), mean };
      return {
        content: [{ type: "text", text: JSON.stringify(summary) }],
        structuredContent: summary,
      };
    },
  );

  return server;
});
