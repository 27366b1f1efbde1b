// Which threads Chat shows, and with which servers.
import type { Place } from "../place.ts";

/** A thread and its servers. Side by side there are two, each with one server. */
export interface Side {
  thread: string;
  ids: string[];
}

export interface Servers {
  with?: string[];
  pair?: string[];
}

export function serversOf(sides: Side[]): Servers {
  const ids = sides.flatMap((side) => side.ids);
  return sides.length > 1 ? { pair: ids } : { with: ids };
}

/**
 * Goes to a thread. The servers in the URL belong to the thread that is left, so they are always
 * replaced. With none given, the thread gets those that it last ran with.
 */
export function goToThread(place: Place, thread: string, servers: Servers = {}): void {
  place.go({ thread, with: servers.with, pair: servers.pair });
}

export function newThreadName(): string {
  return `chat-${crypto.randomUUID().slice(0, 8)}`;
}
