import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { larkspurHome, userPath } from "@larkspur/platform/folders";
import { serve, warn } from "@larkspur/server-kit";
import { openFolder } from "./folder.ts";
import { createServer, filesOf } from "./server.ts";

const SAMPLES = join(import.meta.dirname, "../data");

await serve({
  name: "notes",
  summary: "Searches, reads, writes and deletes the notes in a folder of Markdown files.",
  options: {
    dir: { value: "PATH", help: "the folder, such as an Obsidian vault (default: sample notes)" },
  },
  prepare: async ({ dir }, env) => {
    if (dir === undefined) return { dir: join(larkspurHome(env), "notes"), samples: SAMPLES };
    // An unset shell variable must not hand the working folder to a model.
    if (dir.trim() === "") throw new UsageError("--dir is empty. Give it a folder of notes.");
    const notes = { dir: userPath(dir) };
    try {
      openFolder(notes);
    } catch (error) {
      // Only a warning, because the folder may be on a drive that is mounted later.
      warn(messageOf(error));
    }
    return notes;
  },
  createServer,
  filesOf,
  variants: { "protocol-errors": () => import("./variants/protocol-errors.ts") },
});

// Reading a large folder makes garbage quickly, and V8 would grow its heap to several times what is
// in use. The flags are set last, because code that loads after them can't use Node's compile cache.
setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=20");
// The defaults are restored on exit, when Node saves the compile cache, so that the next start can use it.
process.prependListener("exit", () =>
  setFlagsFromString("--semi-space-growth-factor=2 --heap-growing-percent=0"),
);
