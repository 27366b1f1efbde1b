import { MODES } from "@larkspur/retrieval/search/modes";
import { serve } from "@larkspur/server-kit";
import { openHandbook } from "./handbook.ts";
import { createServer } from "./server.ts";

await serve({
  name: "handbook",
  summary: "Searches a folder of documents, and returns passages to cite",
  options: {
    dir: { value: "PATH", help: "the handbook's folder (default: Larkspur's sample handbook)" },
    index: { value: "FILE", help: "where the index is kept; without --dir, serve this index" },
    about: { value: "TEXT", help: "what the folder holds, which tells a model when to search it" },
    mode: { choices: MODES, help: "how passages are ranked (default: the best that is ready)" },
  },
  prepare: openHandbook,
  createServer,
});
