// `registerPrompt` is for prompts that are known in advance. The prompts in a folder can change at any
// time, so these handlers replace the SDK's own, and read the folder for each request.
import { messageOf } from "@larkspur/platform/errors";
import { type Watcher, watchFiles } from "@larkspur/platform/watch";
import { reportEncoding, warn } from "@larkspur/server-kit";
import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import { CODE_REVIEW } from "./code-review.ts";
import { type Entry, type Folder, readFolder } from "./folder.ts";
import { MAX_NAME_LENGTH, type Prompt, userMessage } from "./prompt.ts";

export function serveFolder(server: Server, folder: Folder): void {
  const read = async (): Promise<Map<string, Entry>> =>
    new Map([[CODE_REVIEW.name, CODE_REVIEW], ...(await readFolder(folder))]);
  let watcher: Promise<Watcher> | undefined;

  server.setRequestHandler("prompts/list", async () => {
    // Only a client that has the list needs to hear that it changed.
    watcher ??= announceChanges(server, folder.dir);
    await watcher;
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

/** A host keeps the list of prompts until it is told of a change, so each save sends a notification. */
function announceChanges(server: Server, dir: string): Promise<Watcher> {
  const watcher = watchFiles([dir], {
    depth: 0,
    onChange: () => server.sendPromptListChanged().catch(() => {}),
    onError: (error) => warn(`team: Hosts may not hear of changes in ${dir}: ${messageOf(error)}`),
  });
  const { onclose } = server;
  server.onclose = (): void => {
    void watcher.then(({ close }) => close());
    onclose?.();
  };
  return watcher;
}
