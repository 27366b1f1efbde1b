// One thread on the page. It runs each line through the client's session, and keeps the view that
// the page polls for.
import type { Attachment } from "@larkspur/client/attachments";
import { Channel } from "@larkspur/client/channel";
import { commandFor } from "@larkspur/client/commands/commands";
import { elicitAsForm } from "@larkspur/client/elicit";
import type { ChatEvent, Question } from "@larkspur/client/events";
import type { GraphOptions, Model } from "@larkspur/client/graph/context";
import { Session } from "@larkspur/client/session";
import { peekThread, revisionOf } from "@larkspur/client/threads/manage";
import type { ThreadStore } from "@larkspur/client/threads/store";
import { Thread } from "@larkspur/client/threads/thread";
import type { Connection, ConnectionOptions } from "@larkspur/host/connections/connection";
import type { Host } from "@larkspur/host/host";
import { abortable } from "@larkspur/platform/async";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { AppCall } from "../apps/app-call.ts";
import type { ChatUser } from "../lab-server.ts";
import { AppCalls } from "./app-calls.ts";
import { help } from "./help.ts";
import { nextNumber } from "./next-number.ts";
import { type PendingQuestion, pendingQuestion } from "./questions.ts";
import { ChatServers, type ChosenServers } from "./servers.ts";
import { type StepDetails, Steps } from "./steps.ts";
import type { ThreadServers } from "./thread-servers.ts";
import { Transcript } from "./transcript.ts";
import type { View } from "./view.ts";

export interface ConversationOptions {
  store: ThreadStore;
  threadServers: ThreadServers;
  home: string;
  connectionOptions: ConnectionOptions;
  contextTokens?: number;
  openModel: (spec: string, user: Channel, signal: AbortSignal) => Promise<Model>;
}

/** What the page sends. With no line, it takes up the question or task at which the thread was left. */
interface Sent {
  key?: string;
  line?: string;
  files: Attachment[];
}

/** The servers, model and tools that a message is sent with. */
export interface Setting extends ChosenServers, Pick<GraphOptions, "tools"> {
  model: string;
}

/** Once the page has been gone this long, a question is left in its thread for the terminal. */
const ABANDONED_AFTER_MS = 5000;
/** How long a poll waits for a change, and so how soon a terminal's turn is noticed. */
const POLL_MS = 1500;

export class Conversation implements ChatUser {
  readonly name: string;
  readonly transcript = new Transcript();
  lastSeen = performance.now();

  readonly #options: ConversationOptions;
  readonly #user = new Channel({ present: true });
  readonly #appCalls = new AppCalls();
  readonly #polls = new Set<() => void>();
  #view: Pick<View, "version" | "isWaiting" | "asked" | "outcome"> = {
    version: nextNumber(),
    isWaiting: false,
  };
  /** The revision of the stored thread that the transcript shows. */
  #revision = "";
  #steps: Steps;
  #lastAsked: PendingQuestion | undefined;
  #servers: ChatServers | undefined;
  #model: { spec: string; model: Model } | undefined;
  #work: { cancel: AbortController; done: Promise<void> } | undefined;

  constructor(name: string, options: ConversationOptions) {
    this.name = name;
    this.#options = options;
    this.#steps = this.#newSteps();
  }

  get isBusy(): boolean {
    return this.#work !== undefined;
  }

  get isCalling(): boolean {
    const step = this.#steps.all.at(-1);
    return step?.node === "tools" && step.state === "running";
  }

  get isWriting(): boolean {
    return this.#servers?.host.all.some(({ isWriting }) => isWriting) ?? false;
  }

  get isAsking(): boolean {
    return this.#view.asked !== undefined;
  }

  get hasSteps(): boolean {
    return this.#steps.all.length > 0;
  }

  stateOf(server: string): ReturnType<ChatUser["stateOf"]> {
    return this.#servers?.stateOf(server) ?? { state: "stopped" };
  }

  isHanging(server: string): boolean {
    return this.#servers?.host.named(server)?.isHanging ?? false;
  }

  connectionTo(server: string): Connection | undefined {
    return this.#servers?.host.usable.find(({ name }) => name === server);
  }

  appCall(number: number): AppCall | undefined {
    return this.#appCalls.get(number);
  }

  /** The current view. If the page already has that version, this waits for a change (long polling). */
  async view(after?: number): Promise<View> {
    this.lastSeen = performance.now();
    if (after === this.#view.version) {
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#polls.add(resolve);
      setTimeout(resolve, POLL_MS).unref();
      await promise;
      this.#polls.delete(resolve);
    }
    if (!this.isBusy) await this.#followStore();
    return {
      ...this.#view,
      ...this.transcript.live,
      isBusy: this.isBusy,
      steps: this.#steps.all.map(({ details: _details, ...step }) => step),
      apps: this.#appCalls.labels,
    };
  }

  step(index: number): StepDetails {
    const step = this.#steps.all[index];
    if (step) return step.details;
    throw new UsageError("That step belongs to an earlier turn.");
  }

  begin(sent: Sent, setting: Setting): void {
    const { key, line } = sent;
    this.lastSeen = performance.now();
    if (line !== undefined) {
      this.#steps = this.#newSteps();
      this.transcript.begin(line);
    }
    const cancel = new AbortController();
    const done = this.#run(sent, setting, cancel.signal)
      .catch((error) =>
        this.#add({ type: "error", text: cancel.signal.aborted ? "Cancelled." : messageOf(error) }),
      )
      .then((movedTo) => {
        this.#work = undefined;
        this.transcript.end();
        if (movedTo) this.transcript.clearNotes();
        if (cancel.signal.aborted && !this.#view.isWaiting) this.#steps.stop();
        const unsent = line && !commandFor(line) && !this.hasSteps ? line : undefined;
        this.#change({ asked: undefined, outcome: { key, unsent, movedTo } });
      });
    this.#work = { cancel, done };
    this.#change({});
  }

  answer(number: number, text?: string): void {
    if (this.#view.asked?.number !== number) return;
    this.#change({ asked: undefined });
    this.#user.answer(text);
  }

  async stop(): Promise<void> {
    this.#work?.cancel.abort();
    await this.#work?.done;
  }

  /**
   * Unlocks the thread if the page has gone while it waits at a question. This applies only to
   * questions that the thread stores.
   */
  leaveIfUnseen(): void {
    const { asked } = this.#view;
    const isStored = asked?.question.kind === "approval" || asked?.question.kind === "task";
    if (!isStored || performance.now() - this.lastSeen < ABANDONED_AFTER_MS) return;
    this.#user.hasLeft = true;
    this.answer(asked.number);
  }

  async release(): Promise<void> {
    await this.stop();
    await this.#closeServers();
  }

  async close(): Promise<void> {
    this.#user.hasLeft = true;
    await this.release();
  }

  async #closeServers(): Promise<void> {
    const servers = this.#servers;
    this.#servers = undefined;
    await servers?.close();
  }

  /** Shows what another process, such as a terminal, has done to the thread. */
  async #followStore(): Promise<void> {
    const [{ store }, { version }] = [this.#options, this.#view];
    const revision = await revisionOf(store, this.name);
    if (revision === this.#revision) return;
    const stored = revision ? await peekThread(store, this.name) : undefined;
    // A turn may have begun on the page while the store was being read.
    if (version !== this.#view.version) return;
    this.#revision = revision;
    this.#steps = this.#newSteps();
    this.transcript.clearNotes();
    this.transcript.load(stored?.state.messages ?? []);
    this.#change({ isWaiting: Boolean(stored?.question || stored?.waitsForTask) });
  }

  /**
   * Runs one turn, and returns the name of the thread to which a command has moved, if any. The
   * thread is locked only during a turn, so that between turns it can be continued in a terminal.
   */
  async #run(
    { line, files }: Sent,
    setting: Setting,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const [user, { store, threadServers, home, contextTokens }] = [this.#user, this.#options];
    user.hasLeft = false;
    const thread = await Thread.open(store, this.name);
    const isWaiting = (): boolean => Boolean(thread.question || thread.waitsForTask);
    let session: Session | undefined;
    try {
      this.transcript.load(thread.messages);
      if (line === undefined && !isWaiting()) return;
      if (line === "/help") return this.#add({ type: "notice", level: "result", text: help() });
      const preparing = this.#prepare(setting, signal);
      await this.#follow(user.until(preparing));
      session = new Session({
        ...(await preparing),
        user,
        home,
        store,
        thread,
        contextTokens,
        tools: setting.tools,
        onEvent: (event) => this.#add(event),
        aroundNode: (node, state, run) => {
          // Before `route`, the messages end with a command that it is about to take out.
          if (node === "route") threadServers.save(this.name, setting);
          else this.transcript.advance(state.messages);
          return this.#steps.around(node, state, run);
        },
      });
      const events =
        line === undefined
          ? session.resume(signal)
          : session.send(line, signal, { attachments: files });
      await this.#follow(events, thread);
      return session.chat.thread === thread ? undefined : session.chat.thread.name;
    } finally {
      this.transcript.advance(thread.messages);
      this.#change({ isWaiting: isWaiting() });
      this.#revision = await revisionOf(store, this.name).finally(
        (session?.chat.thread ?? thread).close,
      );
    }
  }

  async #prepare(setting: Setting, signal: AbortSignal): Promise<{ host: Host; model: Model }> {
    const { connectionOptions, openModel } = this.#options;
    const [user, spec] = [this.#user, setting.model];
    const notify: ConnectionOptions["notify"] = (level, text) => {
      // News of a slow start is shown as progress, so that it does not stay in the conversation.
      const progress = level === "info" && this.#servers?.isStarting ? 0 : undefined;
      user.tell({ type: "notice", level, text: connectionOptions.redact(text), progress });
    };
    if (!this.#servers?.isFor(setting)) await this.#closeServers();
    this.#servers ??= new ChatServers(setting, this, {
      ...connectionOptions,
      followChanges: true,
      notify,
      // An App may make a call between turns, when the page shows no question.
      elicit: async (...question) =>
        this.isBusy ? elicitAsForm(user, ...question) : { action: "decline" },
      trace: (entry) => {
        connectionOptions.trace?.(entry);
        this.#steps.record(entry);
      },
    });
    const servers = this.#servers;
    servers.host.onAppCall = (call) => {
      this.#appCalls.add(call);
      this.#change({});
    };
    servers.host.onFiles = (content) => this.transcript.addFiles(content);
    if (this.#model?.spec !== spec)
      this.#model = { spec, model: await openModel(spec, user, signal) };
    for (const warning of await abortable(signal, servers.ready())) notify("warning", warning);
    return { host: servers.host, model: this.#model.model };
  }

  async #follow(events: AsyncIterable<ChatEvent>, thread?: Thread): Promise<void> {
    for await (const event of events) {
      // No step follows a turn's last message, so it is shown here, before the notes on the turn.
      if (thread && (event.type === "turn_end" || event.type === "error"))
        this.transcript.advance(thread.messages);
      if (event.type === "question") await this.#ask(event);
      else this.#add(event);
    }
  }

  async #ask(question: Question): Promise<void> {
    const { withdrawn } = this.#user;
    const asked = await pendingQuestion(question, {
      request: this.#steps.all.at(-1)?.details.request,
      host: this.#servers?.host,
      last: this.#lastAsked,
    });
    this.#lastAsked = asked;
    this.#change({ asked });
    if (withdrawn?.aborted) this.answer(asked.number);
    withdrawn?.addEventListener("abort", () => this.answer(asked.number));
  }

  #add(event: ChatEvent): undefined {
    // Events lag behind the steps, so a reply's last piece may come when the reply is already shown.
    if (event.type === "text" && this.#steps.all.at(-1)?.node !== "agent") return;
    this.transcript.add(event);
    this.#change({});
  }

  #newSteps(): Steps {
    return new Steps(this.#options.connectionOptions.redact, () => this.#change({}));
  }

  #change(changes: Partial<View>): void {
    this.#view = { ...this.#view, ...changes, version: nextNumber() };
    for (const wake of this.#polls) wake();
  }
}
