// One line typed into a new chat, in a process of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { ChatEvent } from "../../../client/src/events.ts";

export interface Setup {
  larkspur: string;
  model: string;
  /** An empty `LARKSPUR_HOME`. */
  home: string;
  env: NodeJS.ProcessEnv;
}

/** An event, and how many seconds after the process was started it came. */
export type TimedEvent = ChatEvent & { seconds: number };

/** The default servers. The weather is the sample's, so that there is a right answer. */
export const DEFAULT_SERVERS = [
  "weather --provider sample",
  "delivery-log",
  "notes",
  "handbook",
].flatMap((target) => ["--server", target]);

/** The chat's events, to its end or to the first for which `isLast` holds. */
export async function firstTurn(
  { larkspur, model, home, env }: Setup,
  line: string,
  args: string[],
  isLast: (event: ChatEvent) => boolean = () => false,
): Promise<TimedEvent[]> {
  const began = performance.now();
  const child = spawn(process.execPath, [larkspur, "--json", "--yes", "--model", model, ...args], {
    cwd: home,
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  child.stdin.end(`${line}\n`);

  const events: TimedEvent[] = [];
  for await (const text of createInterface({ input: child.stdout })) {
    const event: ChatEvent = JSON.parse(text);
    events.push({ ...event, seconds: (performance.now() - began) / 1000 });
    if (isLast(event)) break;
  }
  child.stdout.resume();
  if (events.at(-1)?.type !== "turn_end") child.kill();
  const [status] = await closed;
  // A chat that never began must not count as a model that rightly made no call.
  if (status === 2 || events.length === 0) throw new Error("The chat did not start; see above.");
  return events;
}

export function eventsOf<Type extends ChatEvent["type"]>(
  events: TimedEvent[],
  type: Type,
): Extract<TimedEvent, { type: Type }>[] {
  return events.filter(
    (event): event is Extract<TimedEvent, { type: Type }> => event.type === type,
  );
}
