// One run of a server, from its start to its end. A `Connection` makes a new run whenever the last
// has ended.

import type { ChildProcess } from "node:child_process";
import { abortable } from "@larkspur/platform/async";
import { UsageError } from "@larkspur/platform/errors";
import { isObject } from "@larkspur/platform/json";
import { proxiedFetch } from "@larkspur/platform/proxy";
import {
  type Client,
  type ElicitRequest,
  type ElicitResult,
  SdkHttpError,
  SseError,
  type Transport,
} from "@modelcontextprotocol/client";
import { CLIENT_CAPABILITIES } from "../capabilities.ts";
import type { ServerEntry } from "../entry.ts";
import { UnreachableError } from "../errors.ts";
import { listTools, type Tool } from "../lists.ts";
import type { Redact } from "../secrets.ts";
import type { Authorizer, SignInOptions } from "../sign-in/authorizer.ts";
import type { Trace } from "../trace.ts";
import { Deadline, runnerOf } from "./deadline.ts";
import { describeFailure } from "./failure.ts";
import { NO_TIMEOUT, negotiate, type Protocol } from "./handshake.ts";
import { authorizerFor } from "./login.ts";
import { askForLogs, lineReader, logLineOf } from "./logs.ts";
import { endTree } from "./process-tree.ts";
import { StdioTransport } from "./stdio.ts";
import { httpTransport, watchMessages } from "./transports.ts";

/** In milliseconds: when a slow start is first reported, and how often after that. */
const SLOW = { first: 2000, again: 10_000 };

export interface ServerRunOptions {
  protocol?: Protocol;
  trace?: Trace;
  /** Shows the user each line of the server's stderr, and each of its log messages. */
  logs?: boolean;
  redact: Redact;
  notify: (level: "info" | "warning", text: string) => void;
  signIn?: SignInOptions;
  /** Pauses the deadlines of the calls under way while the user signs in. */
  onWait: (until: Promise<unknown>) => void;
  onNoise: (text: string) => void;
  /** Called when the server says that its tools have changed. Short-lived commands leave it out. */
  onToolsChanged?: () => void;
  /** Called after each handshake, before the tools are listed. */
  onConnect?: (client: Client) => Promise<void>;
  onElicit: (params: ElicitRequest["params"], signal: AbortSignal) => Promise<ElicitResult>;
}

export class ServerRun {
  readonly ready: Promise<{ client: Client; tools: Tool[] }>;
  ended = false;
  isSigningIn = false;

  readonly #entry: ServerEntry;
  readonly #options: ServerRunOptions;
  readonly #closed = new AbortController();
  readonly #deadline: Deadline;
  readonly #authorizer: Authorizer | undefined;
  #stopReporting = (): boolean => false;
  #transport: Transport | undefined;
  #isModern = false;
  /** The capabilities in the server's handshake, as they came. */
  #declared: object | undefined;
  /**
   * A bundled server's stderr during its start. It becomes a warning if the server starts, and the
   * error if it does not.
   */
  #heldStderr: string | undefined = "";

  constructor(entry: ServerEntry, options: ServerRunOptions) {
    this.#entry = entry;
    this.#options = options;
    this.#deadline = new Deadline(entry, "start");
    this.#authorizer =
      options.signIn &&
      authorizerFor(entry, {
        ...options.signIn,
        notify: options.notify,
        signal: this.#closed.signal,
        waiting: (work) => {
          this.#stopReporting();
          options.onWait(work);
          this.isSigningIn = true;
          return this.#deadline.holdDuring(work).finally(() => {
            this.isSigningIn = false;
          });
        },
      });
    this.ready = this.#start();
  }

  get hangsAtStart(): boolean {
    return this.#deadline.isHanging;
  }

  /** Why something failed, with the server's exit status and the end of its stderr if it has any. */
  describe(error: unknown): string {
    const cause = this.#authorizer?.failure ?? error;
    return describeFailure(cause, this.#transport, this.#options.redact);
  }

  /**
   * Whether the server refused a request, without running it, because our HTTP session has expired.
   */
  hasExpired(error: unknown): boolean {
    if (!this.#transport?.sessionId || !(error instanceof SdkHttpError)) return false;
    // The protocol says 404, but the SDKs' own examples answer 400.
    const { status } = error.data;
    return status === 404 || (status === 400 && /session/i.test(error.message));
  }

  async close(): Promise<void> {
    this.ended = true;
    this.#closed.abort(new Error("it was stopped."));
    await this.#transport?.close();
    const reusable = this.#takeReusable();
    if (reusable) await endTree(reusable);
  }

  async #start(): ServerRun["ready"] {
    const deadline = this.#deadline;
    const signal = AbortSignal.any([deadline.signal, this.#closed.signal]);
    const stopReporting = this.#reportSlowStart();
    this.#stopReporting = stopReporting;
    try {
      const opened = await abortable(signal, this.#open(signal));
      if (stopReporting()) this.#options.notify("info", `${this.#entry.name} is ready.`);
      if (this.#heldStderr?.trim() && !this.#options.logs)
        this.#options.notify("warning", this.#heldStderr.trim());
      this.#heldStderr = undefined;
      return opened;
    } catch (error) {
      stopReporting();
      const failure = this.#startFailure(error);
      void this.close();
      throw failure;
    } finally {
      deadline.clear();
    }
  }

  async #open(signal: AbortSignal): ServerRun["ready"] {
    const { protocol = "auto", trace, logs, onToolsChanged, onElicit } = this.#options;
    const client = await negotiate({
      protocol,
      target: this.#entry.transport,
      bundled: this.#entry.bundled === true,
      clientOptions: {
        capabilities: CLIENT_CAPABILITIES,
        listChanged: onToolsChanged && {
          tools: { autoRefresh: false, debounceMs: 0, onChanged: onToolsChanged },
        },
      },
      newTransport: (target) => {
        signal.throwIfAborted();
        // A program that is started again for another handshake gets the full time again.
        if (this.#transport instanceof StdioTransport) this.#deadline.renew();
        this.#transport = this.#newTransport(target);
        return this.#transport;
      },
    });

    this.#isModern = client.getProtocolEra() === "modern";
    if (this.#isModern) client.acceptResultType("tools/call", "task");
    // The SDK drops the capabilities that its protocol version lacks, which a comparison would miss.
    const capabilities = client.getServerCapabilities() ?? {};
    Object.assign(capabilities, { ...this.#declared, ...capabilities });
    client.onclose = () => void (this.ended || this.close());
    // An SSE stream that reconnects by itself would get a new session with no handshake, so the run
    // ends instead.
    client.onerror = (error) => error instanceof SseError && void this.close();
    // The SDK listens for changes only if the server declared `listChanged`, and some servers send
    // them without that.
    if (onToolsChanged)
      client.setNotificationHandler("notifications/tools/list_changed", onToolsChanged);
    client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) =>
      onElicit(params, mcpReq.signal),
    );
    if ((logs || trace) && this.#transport) await askForLogs(client, this.#transport, { signal });
    await this.#options.onConnect?.(client);
    return { client, tools: await listTools(client, { timeout: NO_TIMEOUT }) };
  }

  #newTransport(target: ServerEntry["transport"]): Transport {
    const { name, bundled } = this.#entry;
    const { trace, logs, notify, redact, onNoise } = this.#options;
    const show = (line?: string): void => {
      if (logs && line)
        notify(
          "info",
          redact(line).replace(/^/gm, () => `[${name}] `),
        );
    };
    const readLines = lineReader((text) => {
      trace?.({ type: "stderr", server: name, text });
      show(text);
    });
    const onStderr = (text?: string): void => {
      if (logs || trace) readLines(text);
      if (!bundled || !text) return;
      if (this.#heldStderr !== undefined) this.#heldStderr += text;
      else if (!logs) notify("warning", text.trim());
    };

    const transport =
      target.type === "stdio"
        ? new StdioTransport(target, { onNoise, onStderr }, this.#takeReusable())
        : httpTransport(target, this.#authorizer?.fetch ?? proxiedFetch);
    watchMessages(transport, (direction, message) => {
      trace?.({ type: "mcp", server: name, direction, message });
      show(logLineOf(message));
      if (direction !== "received" || !("result" in message) || !isObject(message.result)) return;
      const { result } = message;
      if (isObject(result.capabilities)) this.#declared = result.capabilities;
      // The protocol says that a result with no `resultType` is complete, but the SDK refuses such
      // a result.
      if (this.#isModern) result.resultType ??= "complete";
    });
    return transport;
  }

  #takeReusable(): ChildProcess | undefined {
    return this.#transport instanceof StdioTransport ? this.#transport.takeReusable() : undefined;
  }

  /**
   * Tells the user while a start is slow. The returned function stops that, and says whether
   * anything was reported.
   */
  #reportSlowStart(): () => boolean {
    const runner = runnerOf(this.#entry);
    const cause = runner ? `; ${runner} may be downloading it` : "";
    let waited = 0;
    let timer: NodeJS.Timeout;
    const reportAfter = (milliseconds: number): void => {
      timer = setTimeout(() => {
        waited += milliseconds;
        this.#options.notify(
          "info",
          `${this.#entry.name} is still starting after ${waited / 1000} s${cause}.`,
        );
        reportAfter(SLOW.again);
      }, milliseconds);
    };
    reportAfter(SLOW.first);
    return () => {
      clearTimeout(timer);
      return waited > 0;
    };
  }

  #startFailure(error: unknown): Error {
    const { name, bundled } = this.#entry;
    const exit = this.#transport instanceof StdioTransport ? this.#transport.exit : undefined;
    if (bundled && exit?.status === 2)
      return new UsageError(this.#heldStderr?.trim().replace(/^larkspur: /, ""));
    return new UnreachableError(`${name} did not start: ${this.describe(error)}`);
  }
}
