// `registerPrompt` is for prompts that are known in advance. A folder's can change at any time, so
// these handlers take the place of the SDK's two, and read it for each request.
import { watch } from "node:fs";
import { reportEncoding } from "@larkspur/server-kit";
import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import { CODE_REVIEW } from "./code-review.ts";
import { type Entry, type Folder, readFolder } from "./folder.ts";
import { MAX_NAME_LENGTH, type Prompt, userMessage } from "./prompt.ts";

const SETTLE_MS = 100;

export function serveFolder(server: Server, folder: Folder): void {
  const read = async (): Promise<Map<string, Entry>> =>
    new Map([[CODE_REVIEW.name, CODE_REVIEW], ...(await readFolder(folder))]);
  let watching = false;

  server.setRequestHandler("prompts/list", async () => {
    // Only a client that has the list needs to hear that it changed.
    if (!watching) watching = announceChanges(server, folder.dir);
    const prompts = [...(await read()).values()].filter((entry) => "write" in entry);
    return { prompts: prompts.map(({ write: _, encoding: __, ...listed }) => listed) };
  });

  server.setRequestHandler("prompts/get", async ({ params }) => {
    if (params.name.length > MAX_NAME_LENGTH) {
      throw invalid(`A prompt's name has ${MAX_NAME_LENGTH} characters at most. List the prompts.`);
    }
    const entries = await read();
    const prompt = entries.get(params.name.normalize());
    if (!prompt) {
      throw invalid(
        `There is no prompt ${params.name}. The prompts are ${[...entries.keys()].join(", ")}.`,
      );
    }
    if ("problem" in prompt)
      throw new ProtocolError(ProtocolErrorCode.InternalError, prompt.problem);
    const { name, description, encoding } = prompt;
    return {
      description,
      ...reportEncoding(`The prompt ${name}`, encoding),
      ...userMessage(prompt.write(valuesFor(prompt, params.arguments))),
    };
  });
}

function valuesFor(prompt: Prompt, given: Record<string, string> = {}): Map<string, string> {
  // A host sends an empty value for a field left blank.
  const values = new Map(Object.entries(given).filter(([, value]) => value.trim() !== ""));
  const names = prompt.arguments.map(({ name }) => name);

  const unknown = [...values.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw invalid(
      `${prompt.name} has no argument ${unknown}. It takes ${names.join(", ") || "none"}.`,
    );
  }
  const missing = prompt.arguments.filter(({ name, required }) => required && !values.has(name));
  if (missing.length > 0) {
    throw invalid(
      `${prompt.name} needs a value for ${missing.map(({ name }) => name).join(", ")}.`,
    );
  }
  return values;
}

function invalid(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

/** Hosts keep the list until told otherwise. Where watching fails, each request still reads afresh. */
function announceChanges(server: Server, dir: string): boolean {
  let timer: NodeJS.Timeout | undefined;
  const changed = (): void => {
    // Saving one file makes several events.
    clearTimeout(timer);
    timer = setTimeout(() => server.sendPromptListChanged().catch(() => {}), SETTLE_MS).unref();
  };
  try {
    const watcher = watch(dir, { persistent: false }, changed).on("error", () => watcher.close());
    const { onclose } = server;
    server.onclose = (): void => {
      watcher.close();
      onclose?.();
    };
    return true;
  } catch {
    return false;
  }
}
