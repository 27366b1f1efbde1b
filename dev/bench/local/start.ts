// The wait from starting the chat to the first word or call, with nothing on disk and then again.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { ChatEvent } from "../../../client/src/events.ts";
import { median } from "../measure.ts";
import { DEFAULT_SERVERS, eventsOf, firstTurn, type Setup } from "./chat.ts";

const ROUNDS = 3;

export async function measureStart(setup: Setup): Promise<void> {
  const isOutput = ({ type }: ChatEvent): boolean => type === "text" || type === "tool_call";
  /**
   * The seconds to the first output: from the process's start, and from the greeting, when a line
   * can first be typed.
   */
  const waits = async (line: string): Promise<number[]> => {
    const events = await firstTurn(setup, line, DEFAULT_SERVERS, isOutput);
    const greeted = eventsOf(events, "notice").find(({ text }) => text.startsWith("Model "));
    const seconds = events.find(isOutput)?.seconds ?? Number.NaN;
    return [seconds, seconds - (greeted?.seconds ?? Number.NaN)];
  };

  const table: Record<string, object> = {};
  for (const line of ["Hello!", "What's the weather in Paris?"]) {
    const [firsts, seconds]: [number[][], number[][]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      rmSync(join(setup.home, "cache", "prefixes"), { recursive: true, force: true });
      firsts.push(await waits(line));
      seconds.push(await waits(line));
    }
    for (const [index, from] of ["the command", "the greeting"].entries()) {
      const middle = (rounds: number[][]): number =>
        median(rounds.map((round) => round[index] ?? Number.NaN));
      table[`${line} From ${from}`] = {
        "first start, s": middle(firsts).toFixed(1),
        "second start, s": middle(seconds).toFixed(1),
        ratio: (middle(seconds) / middle(firsts)).toFixed(2),
      };
    }
  }
  console.table(table);
}
