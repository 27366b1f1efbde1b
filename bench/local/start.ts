// The wait from starting the chat to the first word or call, with nothing on disk and then again.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { ChatEvent } from "../../client/src/events.ts";
import { median } from "../measure.ts";
import { DEFAULT_SERVERS, firstTurn, type Setup } from "./chat.ts";

const ROUNDS = 3;

export async function measureStart(setup: Setup): Promise<void> {
  const isOutput = ({ type }: ChatEvent): boolean => type === "text" || type === "tool_call";
  const wait = async (line: string): Promise<number> =>
    (await firstTurn(setup, line, DEFAULT_SERVERS, isOutput)).find(isOutput)?.seconds ?? Number.NaN;

  const table: Record<string, object> = {};
  for (const line of ["Hello!", "What's the weather in Paris?"]) {
    const [firsts, seconds]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      rmSync(join(setup.home, "cache", "prefixes"), { recursive: true, force: true });
      firsts.push(await wait(line));
      seconds.push(await wait(line));
    }
    const [first, second] = [median(firsts), median(seconds)];
    table[line] = {
      "first start, s": first.toFixed(1),
      "second start, s": second.toFixed(1),
      ratio: (second / first).toFixed(2),
    };
  }
  console.table(table);
}
