// Lines typed into a new chat, in a process of its own.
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

/** An event, and how many seconds after its line was typed it came. */
export type TimedEvent = ChatEvent & { seconds: number };

/** The default servers. The weather is the sample's, so that there is a right answer. */
export const DEFAULT_SERVERS = [
  "weather --provider sample",
  "delivery-log",
  "notes",
  "handbook",
].flatMap((target) => ["--server", target]);

/**
 * Yields each turn's events, to its end or to the first for which `isLast` holds. The next line is
 * typed only when its turn is asked for, so the caller can look at what each turn did.
 */
export async function* turnsOf(
  { larkspur, model, home, env }: Setup,
  lines: string[],
  args: string[],
  isLast: (event: ChatEvent) => boolean = () => false,
): AsyncGenerator<TimedEvent[]> {
  const child = spawn(process.execPath, [larkspur, "--json", "--yes", "--model", model, ...args], {
    cwd: home,
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const output = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  try {
    for (const line of lines) {
      const began = performance.now();
      child.stdin.write(`${line}\n`);
      const events: TimedEvent[] = [];
      for (let isOver = false; !isOver; ) {
        const { done, value } = await output.next();
        // A chat that never began must not count as a model that rightly made no call.
        if (done) throw new Error("The chat ended before its turn did; see above.");
        const event: ChatEvent = JSON.parse(value);
        events.push({ ...event, seconds: (performance.now() - began) / 1000 });
        isOver = event.type === "turn_end" || isLast(event);
      }
      yield events;
    }
  } finally {
    child.kill();
    await closed;
  }
}

export async function firstTurn(
  setup: Setup,
  line: string,
  args: string[],
  isLast?: (event: ChatEvent) => boolean,
): Promise<TimedEvent[]> {
  return (await Array.fromAsync(turnsOf(setup, [line], args, isLast))).flat();
}

export function eventsOf<Type extends ChatEvent["type"]>(
  events: TimedEvent[],
  type: Type,
): Extract<TimedEvent, { type: Type }>[] {
  return events.filter(
    (event): event is Extract<TimedEvent, { type: Type }> => event.type === type,
  );
}
