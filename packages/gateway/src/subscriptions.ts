// Asks a server to report its changes: of its lists, and of the resources that some caller follows.
import type { Connection } from "@larkspur/host/connections/connection";
import { closedSignalOf, keepOpen, type Listener, subscribe } from "@larkspur/host/subscriptions";
import { UsageError } from "@larkspur/platform/errors";
import { type Client, METHOD_NOT_FOUND, ProtocolError } from "@modelcontextprotocol/client";

/** `onResumed` is called when the server may have changed its lists without being heard. */
export async function followLists(client: Client, onResumed: () => void): Promise<void> {
  const { tools, prompts, resources } = client.getServerCapabilities() ?? {};
  const lists = {
    toolsListChanged: tools?.listChanged,
    promptsListChanged: prompts?.listChanged,
    resourcesListChanged: resources?.listChanged,
  };
  // A server on the older protocol reports list changes without being asked.
  if (client.getProtocolEra() !== "modern" || !Object.values(lists).some(Boolean)) return;
  const signal = closedSignalOf(client);
  await keepOpen(() => client.listen(lists), { signal, onResumed }).catch(() => {});
}

/** As the host's `subscribe`, with a refusal in the form that a caller is sent. */
export async function followResource(
  server: Connection,
  uri: string,
  listener: Listener,
  signal: AbortSignal,
): Promise<void> {
  await subscribe(server, uri, listener, signal).catch((error) => {
    if (!(error instanceof UsageError)) throw error;
    throw new ProtocolError(METHOD_NOT_FOUND, `The server can't report changes to ${uri}.`);
  });
}
