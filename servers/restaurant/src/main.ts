import { join } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import { larkspurHome, userPath } from "@larkspur/platform/folders";
import { serve } from "@larkspur/server-kit";
import { createServer } from "./server.ts";

await serve({
  name: "restaurant",
  summary: "Books, lists and cancels tables at a few fictional restaurants.",
  options: {
    dir: { value: "PATH", help: "the folder that keeps the bookings (default: in LARKSPUR_HOME)" },
  },
  prepare: ({ dir }, env) => {
    if (dir?.trim() === "") throw new UsageError("--dir is empty. Give it a folder for bookings.");
    return { dir: dir === undefined ? join(larkspurHome(env), "restaurant") : userPath(dir) };
  },
  createServer,
  variants: {
    granular: () => import("./variants/granular.ts"),
    vague: () => import("./variants/vague.ts"),
    waitlist: () => import("./variants/waitlist.ts"),
  },
});
