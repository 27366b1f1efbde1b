// Works out which server a `/prompt` or `/resource` line is for.

import type { Connection } from "@larkspur/host/connections/connection";
import { takeWord } from "@larkspur/host/words";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { User } from "../events.ts";
import type { Context } from "./context.ts";

export interface Owned<Item> {
  server: Connection;
  item: Item;
}

/** Splits `/command [SERVER] NAME rest`. */
export function splitCommand(
  line: string,
  { host }: Context,
): { server?: Connection; name?: string; rest: string } {
  const [first, afterFirst] = takeWord(takeWord(line)[1]);
  const server = first && afterFirst ? host.named(first.text) : undefined;
  if (server && host.stateOf(server) === "off") {
    throw new UsageError(`${server.name} is off. "/servers on ${server.name}" starts it.`);
  }
  if (!server) return { name: first?.text, rest: afterFirst };
  const [second, rest] = takeWord(afterFirst);
  return { server, name: second?.text, rest };
}

/**
 * Asks each server. A server that fails is reported, and the others' answers are still returned.
 */
export async function askEach<Item>(
  servers: Connection[],
  { tell, signal }: { tell: User["tell"]; signal: AbortSignal },
  ask: (server: Connection) => Promise<Item | undefined>,
): Promise<Owned<Item>[]> {
  const answers = servers.map(async (server) => {
    const item = await ask(server).catch((error) => {
      signal.throwIfAborted();
      tell({ type: "notice", level: "warning", text: `${server.name}: ${messageOf(error)}` });
    });
    return item ? [{ server, item }] : [];
  });
  return (await Promise.all(answers)).flat();
}

/**
 * The one server that has the item, if any. Several are an error, since a guess could send data to
 * the wrong one.
 */
export function soleOwner<Item>(
  owners: Owned<Item>[],
  command: string,
  name: string,
): Owned<Item> | undefined {
  const [owner, another] = owners;
  if (!owner || !another) return owner;
  const names = owners.map(({ server }) => server.name).join(" and ");
  throw new UsageError(
    `${names} each have ${name}. Name one: ${command} ${owner.server.name} ${name}`,
  );
}
