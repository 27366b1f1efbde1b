import { join } from "node:path";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { serve, warn } from "@larkspur/server-kit";
import { measureLog } from "./log.ts";
import { createServer } from "./server.ts";

const SAMPLE_LOG = join(import.meta.dirname, "../data/delivery_log.txt");

await serve({
  name: "delivery-log",
  summary: "Offers a delivery log, and each order in it, as resources.",
  options: {
    file: {
      value: "PATH",
      help: "a text file with one event a line (default: nine sample orders)",
    },
  },
  prepare: async ({ file: given = SAMPLE_LOG }) => {
    if (given.trim() === "") throw new UsageError("--file is empty. Give it a text file.");
    const file = userPath(given);
    // An unreadable log is only a warning, because the file may be created after the server starts.
    await measureLog(file).catch((error) => warn(messageOf(error)));
    return { file };
  },
  createServer,
  // A caller can subscribe to any resource, and is told when a save of the log has changed it.
  filesOf: ({ file }) => [file],
  variants: { "per-line": () => import("./variants/per-line.ts") },
});
