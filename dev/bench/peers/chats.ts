// Our chat and the stock one, each driven a line at a time against the same model and server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { LARKSPUR } from "../programs.ts";

export const WEATHER = [LARKSPUR, "serve", "weather", "--provider", "sample"];

export interface Chat {
  pid: number;
  /** Asks a question of about 300 characters, and waits for the end of the turn. */
  turn: () => Promise<void>;
  close: () => Promise<unknown>;
}

type Env = Record<string, string>;

export function ourChat(env: Env): Chat {
  // The context is large enough that, like the peer, it sends the whole thread.
  const options = ["--json", "--model", "openai:instant", "--context-tokens", "1000k"];
  return start([LARKSPUR, "--server", "weather --provider sample", ...options], env);
}

export function stockChat(env: Env, store = ""): Chat {
  return start([join(import.meta.dirname, "stock-client.ts"), store, ...WEATHER], env);
}

function start(args: string[], env: Env): Chat {
  const child = spawn(process.execPath, args, {
    env,
    cwd: env.LARKSPUR_HOME,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let turns = 0;

  async function turn(): Promise<void> {
    child.stdin.write(`Question ${++turns}. ${"How is the air in San Francisco? ".repeat(9)}\n`);
    for (;;) {
      const { value = '{"type":"error"}' } = await lines.next();
      const { type } = JSON.parse(value);
      if (type === "turn_end") return;
      if (type === "error") throw new Error(`A chat failed: ${value}`);
    }
  }
  function close(): Promise<unknown> {
    child.stdin.end();
    return once(child, "close");
  }
  return { pid: child.pid ?? 0, turn, close };
}
