// A stdio transport. The SDK's own starts each server twice, hides stdout noise, drops the connection
// after one large message, and leaves a wrapper's child running.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { codeOf, fileProblem } from "@larkspur/platform/errors";
import {
  type JSONRPCMessage,
  ProtocolErrorCode,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/client";
import type { Program } from "../entry.ts";
import { MAX_MESSAGE_MEGABYTES, messageReader } from "./framing.ts";
import { takeStarted } from "./head-start.ts";
import { failedReply } from "./message.ts";
import { endTree, startTree } from "./process-tree.ts";

const STDERR_KEPT = 8000;

interface Listeners {
  onNoise: (text: string) => void;
  /** Called with no text at the end. */
  onStderr: (text?: string) => void;
}

export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  onerror?: (error: Error) => void;

  /** The end of what the server wrote to stderr. With `pid`, it also tells the SDK that this is stdio. */
  stderr = "";
  pid: number | undefined;
  /** Set if the server ended without being asked to. */
  exit: { status: number | null; signal: string | null } | undefined;
  /** Set if its command could not be run. */
  problem: string | undefined;
  /** The versions with which it answered `server/discover`, even if that was too late. */
  discovered: unknown[] = [];

  readonly #program: Program;
  readonly #listeners: Listeners;
  readonly #awaited = new Set<RequestId>();
  #child: ChildProcess | undefined;
  #initializeId: RequestId | undefined;
  #closing: Promise<void> | undefined;
  /** It was too slow for the probe, and then refused `initialize`. Its process can serve the next attempt. */
  #isReusable = false;

  /** `reusable` is a process of that program which is already running. */
  constructor(program: Program, listeners: Listeners, reusable?: ChildProcess) {
    this.#child = reusable;
    this.#program = program;
    this.#listeners = listeners;
  }

  async start(): Promise<void> {
    const child = this.#child ?? takeStarted(this.#program) ?? startTree(this.#program);
    this.#child = child;
    this.pid = child.pid;

    const read = messageReader({
      onMessage: (message) => this.#receive(message),
      onNoise: this.#listeners.onNoise,
      onOversize: () => this.#failAwaited(),
    });
    child.stdout?.on("data", read).resume();
    child.stderr
      ?.setEncoding("utf8")
      .resume()
      .on("data", (text: string) => {
        this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
        this.#listeners.onStderr(text);
      });
    // Writing to a server that has ended fails, and its exit says more than the broken pipe.
    child.stdin?.on("error", () => {});
    child.on("exit", (status, signal) => {
      if (!this.#closing) this.exit = { status, signal };
      void this.close();
    });

    // On Windows a missing command has a pid, that of its shell, and fails only afterwards.
    child.on("error", (error) => {
      this.problem = spawnProblem(this.#program, error);
      void this.close();
    });
    if (!child.pid) await once(child, "spawn");
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const isRequest = "method" in message && "id" in message;
    if (isRequest && message.method !== "subscriptions/listen") this.#awaited.add(message.id);
    if (isRequest && message.method === "initialize") this.#initializeId = message.id;
    this.#child?.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  close(): Promise<void> {
    this.#closing ??= this.#end();
    return this.#closing;
  }

  /** After `close`, the process that was left running for the next attempt. The taker must end it. */
  takeReusable(): ChildProcess | undefined {
    const child = this.#isReusable ? this.#child : undefined;
    this.#isReusable = false;
    for (const stream of [child?.stdout, child?.stderr]) stream?.removeAllListeners("data").pause();
    return child;
  }

  async #end(): Promise<void> {
    const child = this.#child;
    if (child?.pid && !this.#isReusable) {
      await endTree(child);
      // The last output may still be in the pipes, unless a stray process holds them open.
      if (!child.stdout?.closed || !child.stderr?.closed) {
        await once(child, "close", { signal: AbortSignal.timeout(250) }).catch(() => {});
      }
      child.stdout?.destroy();
      child.stderr?.destroy();
      this.#listeners.onStderr();
    }
    this.onclose?.();
  }

  #receive(message: JSONRPCMessage): void {
    if (!("method" in message) && message.id !== undefined) this.#awaited.delete(message.id);
    const versions = "result" in message && message.result.supportedVersions;
    if (Array.isArray(versions)) this.discovered = versions;
    const isRefusal =
      "error" in message && message.error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
    if (isRefusal && message.id === this.#initializeId) this.#isReusable = true;
    this.onmessage?.(message);
  }

  /** An unread message has no known id, so every request that it may have answered fails. */
  #failAwaited(): void {
    const message = `The server sent a message larger than the limit of ${MAX_MESSAGE_MEGABYTES} MB. Ask it for less.`;
    for (const id of this.#awaited) this.#receive(failedReply(id, message));
  }
}

function spawnProblem({ command, cwd }: Program, error: unknown): string {
  if (cwd && !existsSync(cwd)) return `its working folder, ${cwd}, does not exist.`;
  return codeOf(error) === "ENOENT"
    ? `the command "${command}" was not found. Install it, or give its full path.`
    : `the command "${command}" can't be run: ${fileProblem(error)}.`;
}
