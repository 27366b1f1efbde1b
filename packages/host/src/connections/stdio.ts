// A stdio transport. The SDK's own starts each server twice, hides stray text on stdout, drops the
// connection after one large message, and leaves the child of a wrapper such as `npx` running.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Readable } from "node:stream";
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
  /** Called with each chunk of stderr, and with no text when the server has ended. */
  onStderr: (text?: string) => void;
}

export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  onerror?: (error: Error) => void;

  /**
   * The end of the server's stderr. The SDK recognises a stdio transport by its `stderr` and `pid`
   * fields.
   */
  stderr = "";
  pid: number | undefined;
  /** Set if the server ended without being asked to. */
  exit: { status: number | null; signal: string | null } | undefined;
  /** Why the server's command could not be run, if it could not. */
  problem: string | undefined;
  /**
   * The protocol versions in the server's answer to `server/discover`, even if that answer came too
   * late.
   */
  discovered: unknown[] = [];

  readonly #program: Program;
  readonly #listeners: Listeners;
  readonly #pendingIds = new Set<RequestId>();
  #child: ChildProcess | undefined;
  #initializeId: RequestId | undefined;
  #closing: Promise<void> | undefined;
  /**
   * Set if the server missed the probe and then refused `initialize`. Its process can serve the
   * next handshake.
   */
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
      onNoise: (text) => {
        if (child.stdout) pauseForOneTurn(child.stdout);
        this.#listeners.onNoise(text);
      },
      onOversize: () => this.#failPending(),
    });
    child.stdout?.on("data", read).resume();
    child.stderr
      ?.setEncoding("utf8")
      .resume()
      .on("data", (text: string) => {
        this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
        this.#listeners.onStderr(text);
      });
    // A write to a server that has ended fails. That error is ignored, since the exit status
    // explains more.
    child.stdin?.on("error", () => {});
    child.on("exit", (status, signal) => {
      if (!this.#closing) this.exit = { status, signal };
      void this.close();
    });

    // On Windows a missing command still gets a pid, that of its shell, and the error comes later.
    child.on("error", (error) => {
      this.problem = spawnProblem(this.#program, error);
      void this.close();
    });
    if (!child.pid) await once(child, "spawn");
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const isRequest = "method" in message && "id" in message;
    if (isRequest && message.method !== "subscriptions/listen") this.#pendingIds.add(message.id);
    if (isRequest && message.method === "initialize") this.#initializeId = message.id;
    this.#child?.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  close(): Promise<void> {
    this.#closing ??= this.#end();
    return this.#closing;
  }

  /**
   * After `close`, the process that was left running for the next handshake. The caller must end
   * it.
   */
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
    if (!("method" in message) && message.id !== undefined) this.#pendingIds.delete(message.id);
    const versions = "result" in message && message.result.supportedVersions;
    if (Array.isArray(versions)) this.discovered = versions;
    const isRefusal =
      "error" in message && message.error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
    if (isRefusal && message.id === this.#initializeId) this.#isReusable = true;
    this.onmessage?.(message);
  }

  /**
   * An oversized message is not parsed, so its id is unknown and every waiting request must fail.
   */
  #failPending(): void {
    const message = `The server sent a message larger than the limit of ${MAX_MESSAGE_MEGABYTES} MB. Ask it for less.`;
    for (const id of this.#pendingIds) this.#receive(failedReply(id, message));
  }
}

/**
 * Node reads megabytes from a busy pipe in one turn of the event loop. A server that floods its
 * stdout would then make the other servers miss their deadlines.
 */
function pauseForOneTurn(stream: Readable): void {
  if (stream.isPaused()) return;
  stream.pause();
  setImmediate(() => stream.listenerCount("data") > 0 && stream.resume());
}

function spawnProblem({ command, cwd }: Program, error: unknown): string {
  if (cwd && !existsSync(cwd)) return `its working folder, ${cwd}, does not exist.`;
  return codeOf(error) === "ENOENT"
    ? `the command "${command}" was not found. Install it, or give its full path.`
    : `the command "${command}" can't be run: ${fileProblem(error)}.`;
}
