import { hashOf } from "@larkspur/host/catalog/catalog";
import { resourceText } from "@larkspur/host/content";
import { listedUri, templatedUri } from "@larkspur/host/requests/resource";
import { UsageError } from "@larkspur/platform/errors";
import { resourceMessage } from "../messages.ts";
import { ask } from "./ask.ts";
import { fitToBudget } from "./budget/fit.ts";
import type { Context } from "./context.ts";
import { askEach, type Owned, soleOwner, splitCommand } from "./find-server.ts";
import type { ChatState, Update } from "./state.ts";

/** `/resource`: finds the server that has the URI, and reads it. */
export async function readResource({ line }: ChatState, context: Context): Promise<Update> {
  const { server: named, name: uri, rest: task } = splitCommand(line, context);
  if (!uri) throw new UsageError("Usage: /resource [SERVER] URI [task]  /resources lists them.");

  const servers = named ? [named] : context.host.usable;
  const ownerBy = async (lookUp: typeof listedUri): Promise<Owned<string> | undefined> => {
    const owners = await askEach(servers, context, (each) => lookUp(each, uri, context.signal));
    return soleOwner(owners, "/resource", uri);
  };
  const owner =
    (await ownerBy(listedUri)) ??
    (await ownerBy(templatedUri)) ??
    // A server may have resources that it does not list.
    (named && { server: named, item: uri });
  if (!owner) throw new UsageError(`No server lists ${uri}. /resources shows what they have.`);

  const result = await owner.server.readResource(owner.item, { signal: context.signal });
  const text = resourceText(result);
  const size = text.length.toLocaleString("en");
  context.notify("info", `Read ${uri} from ${owner.server.name}: ${size} characters.`);
  const reading = { server: owner.server.name, uri: owner.item, digest: hashOf(text) };
  const fitted = await fitToBudget(text, "resource", context);
  return { resource: { uri, text: fitted, task, reading }, line: "" };
}

/** A node runs again from its start when its question is answered, so this one does nothing else. */
export function askTask({ resource }: ChatState, context: Context): Update {
  if (!resource) return {};
  const { uri, text, reading } = resource;
  const question = `What should I do with ${uri}? An empty line just keeps it in mind.`;
  const task = resource.task || ask({ kind: "task", uri, text: question }, context);
  return { messages: [resourceMessage(uri, text, task.trim(), reading)], resource: null };
}
