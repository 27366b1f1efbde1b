// Starts and ends a server together with whatever it starts: `npx` and `uvx` are only wrappers.
import { type ChildProcess, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import type { Program } from "../entry.ts";
import { safeEnv } from "./safe-env.ts";

const isWindows = process.platform === "win32";
const running = new Set<number>();

// Kills the servers that are left if this process exits before the connections have closed.
process.on("exit", () => {
  for (const pid of running) signalTree(pid, "SIGKILL");
});

export function startTree({ command, args, env, cwd }: Program): ChildProcess {
  // A process group of its own lets one signal reach the whole tree, and keeps the terminal's
  // Ctrl-C, which only cancels a turn, away from it.
  const child = spawn(command, args, {
    cwd,
    env: { ...safeEnv(), ...env },
    detached: !isWindows,
    windowsHide: true,
  });
  if (child.pid) running.add(child.pid);
  return child;
}

/**
 * Stops a server in the order that the protocol gives: close its stdin, then SIGTERM, then SIGKILL.
 */
export async function endTree(child: ChildProcess): Promise<void> {
  const { pid } = child;
  if (!pid || !running.has(pid)) return;
  const exited = (): boolean => child.exitCode !== null || child.signalCode !== null;

  // A descendant may have a process group of its own, and can be found only while its parent is
  // alive.
  const leaders = [pid, ...(exited() ? [] : descendantsOf(pid))];
  const signalAll = (signal: NodeJS.Signals | 0): boolean =>
    leaders.map((each) => signalTree(each, signal)).includes(true);

  child.stdin?.end();
  await waitFor(exited, 1000);
  if (signalAll("SIGTERM")) {
    await waitFor(() => !signalAll(0), 1000);
    signalAll("SIGKILL");
  }
  running.delete(pid);
}

/** The pids of a process's descendants. The list is empty on a system with no `/proc`. */
function descendantsOf(pid: number): number[] {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, "utf8"),
    );
    return (lists.join(" ").match(/\d+/g) ?? [])
      .map(Number)
      .flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return [];
  }
}

/** Returns whether any process of the tree may be left. */
function signalTree(pid: number, signal: NodeJS.Signals | 0): boolean {
  if (isWindows) {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    return false;
  }
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

async function waitFor(condition: () => boolean, milliseconds: number): Promise<void> {
  const deadline = performance.now() + milliseconds;
  while (!condition() && performance.now() < deadline) await sleep(5);
}
