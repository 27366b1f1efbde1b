// One thread on the page. The client's session does the work, and this keeps what the page is to show.

import { randomUUID } from "node:crypto";
import type { BaseMessage } from "@langchain/core/messages";
import { Channel } from "@larkspur/client/channel";
import { elicitAsForm } from "@larkspur/client/elicit";
import type { ChatEvent, Question } from "@larkspur/client/events";
import type { GraphOptions, Model } from "@larkspur/client/graph/context";
import type { Update } from "@larkspur/client/graph/state";
import { Session } from "@larkspur/client/session";
import { readThread } from "@larkspur/client/threads/manage";
import type { ThreadStore } from "@larkspur/client/threads/store";
import { Thread } from "@larkspur/client/threads/thread";
import type { Connection, ConnectionOptions } from "@larkspur/host/connections/connection";
import type { Host } from "@larkspur/host/host";
import { abortable } from "@larkspur/platform/async";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { AppCall } from "../apps/app-call.ts";
import { type Field, fieldsOf } from "../fields.ts";
import { forPage } from "../for-page.ts";
import type { ChatUser } from "../lab-server.ts";
import { help } from "./help.ts";
import { ChatServers, type ChosenServers } from "./servers.ts";
import { type Step, type StepDetails, Steps } from "./steps.ts";
import { type Images, type ShownMessage, shownMessage, shownTurns } from "./turns.ts";

export interface ConversationOptions {
  store: ThreadStore;
  home: string;
  connectionOptions: ConnectionOptions;
  contextTokens?: number;
  openModel: (spec: string, user: Channel, signal: AbortSignal) => Promise<Model>;
}

/** The servers, model and tools that a message is sent with. */
export interface Setting extends ChosenServers, Pick<GraphOptions, "tools"> {
  model: string;
  /** Called for each call to a tool that is not read-only. */
  onWrite?: (server: string) => void;
}

export interface PendingQuestion {
  /**
   * The question's number. An answer quotes it, so that one which is sent twice does not answer the
   * next question too.
   */
  number: number;
  question: Question;
  /**
   * The form's id. It stays the same when a server's form is asked again, so that what was typed in
   * it is kept.
   */
  form: string;
  /** `fields` is given for a server's form, and `tools` when the user plays the model. */
  fields?: Field[];
  tools?: { name: string; description: string; fields: Field[] }[];
}

export interface View {
  version: number;
  isBusy: boolean;
  /** A number that changes whenever the thread's stored turns may have changed. */
  turnsVersion: number;
  /**
   * The message that is being answered, and its events so far. After the turn, only the events that
   * the thread does not store are left.
   */
  line?: string;
  events: ChatEvent[];
  steps: Step[];
  /** The latest calls that have an App. */
  apps: { number: number; label: string }[];
  asked?: PendingQuestion;
  /** A message that failed before the session got it. The page puts it back in the message field. */
  unsent?: { line: string; number: number };
  /** The thread to which a command has moved. */
  movedTo?: string;
}

/** Once the page has been gone this long, a question is left in its thread for the terminal. */
const ABANDONED_AFTER_MS = 5000;

const MAX_APPS = 20;

let counter = 0;

export class Conversation implements ChatUser {
  readonly name: string;
  /** The images in the current turn's tool results, by their call's id. */
  readonly images = new Map<string, Images>();
  lastSeen = performance.now();

  readonly #options: ConversationOptions;
  readonly #user = new Channel({ present: true });
  readonly #appCalls = new Map<number, AppCall>();
  readonly #waiting = new Set<() => void>();
  #view: View = {
    version: counter++,
    isBusy: false,
    turnsVersion: counter++,
    events: [],
    steps: [],
    apps: [],
  };
  #steps: Steps;
  #turns: ShownMessage[][] | undefined;
  #servers: ChatServers | undefined;
  #form: { schema?: object; id: string } | undefined;
  #model: { spec: string; model: Model } | undefined;
  #work: { cancel: AbortController; done: Promise<void> } | undefined;
  /** It outlasts its turn, since an App may write between turns. */
  #onWrite: Setting["onWrite"];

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

  get isAsking(): boolean {
    return this.#view.asked !== undefined;
  }

  get hasSteps(): boolean {
    return this.#steps.all.length > 0;
  }

  stateOf(server: string): ReturnType<ChatUser["stateOf"]> {
    return this.#servers?.stateOf(server) ?? { state: "stopped" };
  }

  connectionTo(server: string): Connection | undefined {
    return this.#servers?.host.usable.find(({ name }) => name === server);
  }

  appCall(number: number): AppCall | undefined {
    return this.#appCalls.get(number);
  }

  /**
   * The current view. If the page already has that version, this waits a few seconds for a change
   * (long polling).
   */
  async view(after?: number): Promise<View> {
    this.lastSeen = performance.now();
    if (after === this.#view.version) {
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#waiting.add(resolve);
      setTimeout(resolve, ABANDONED_AFTER_MS / 2).unref();
      await promise;
      this.#waiting.delete(resolve);
    }
    return { ...this.#view, steps: this.#steps.all.map(({ details: _details, ...step }) => step) };
  }

  /** The thread's turns. While a message is being answered, these are the turns before it. */
  async turns(): Promise<ShownMessage[][]> {
    const { store } = this.#options;
    return (
      this.#turns ??
      ((await store.find(this.name)) ? shownTurns(await readThread(store, this.name)) : [])
    );
  }

  step(index: number): StepDetails {
    const step = this.#steps.all[index];
    if (step) return step.details;
    throw new UsageError("That step belongs to an earlier turn.");
  }

  /** Starts a turn. With no line, it only resumes a question or a task at which the thread was left. */
  begin(line: string | undefined, setting: Setting): void {
    this.lastSeen = performance.now();
    const cancel = new AbortController();
    const done = this.#run(line, setting, cancel.signal)
      .catch((error) => {
        this.#add({ type: "error", text: cancel.signal.aborted ? "Cancelled." : messageOf(error) });
        if (line && !this.hasSteps) this.#change({ unsent: { line, number: counter++ } });
      })
      .finally(() => {
        this.#work = this.#turns = undefined;
        this.images.clear();
        const events = this.#view.events.filter(
          (event) =>
            ["notice", "error", "turn_end"].includes(event.type) &&
            !("progress" in event || "tool" in event),
        );
        this.#change({
          isBusy: false,
          line: undefined,
          asked: undefined,
          events,
          turnsVersion: counter++,
        });
      });
    this.#work = { cancel, done };
    this.#onWrite = setting.onWrite;
    if (line !== undefined) this.#steps = this.#newSteps();
    this.#change({
      isBusy: true,
      line,
      movedTo: undefined,
      unsent: undefined,
      ...(line !== undefined && { events: [] }),
    });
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

  /**
   * Runs one turn. The thread is locked only during it, so that between turns it can be continued
   * in a terminal.
   */
  async #run(line: string | undefined, setting: Setting, signal: AbortSignal): Promise<void> {
    const [user, { store, home, contextTokens }] = [this.#user, this.#options];
    user.hasLeft = false;
    const thread = await Thread.open(store, this.name);
    let session: Session | undefined;
    try {
      this.#turns = shownTurns(thread.messages);
      if (line === undefined && !thread.question && !thread.waitsForTask) return;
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
        aroundNode: async (...run) => this.#keepImages(await this.#steps.around(...run)),
      });
      await this.#follow(line === undefined ? session.resume(signal) : session.send(line, signal));
      if (session.chat.thread !== thread) this.#change({ movedTo: session.chat.thread.name });
    } finally {
      await (session?.chat.thread ?? thread).close();
    }
  }

  async #prepare(setting: Setting, signal: AbortSignal): Promise<{ host: Host; model: Model }> {
    const [user, { connectionOptions, openModel }, spec] = [
      this.#user,
      this.#options,
      setting.model,
    ];
    if (!this.#servers?.isFor(setting)) await this.#closeServers();
    this.#servers ??= new ChatServers(setting, this, {
      ...connectionOptions,
      followChanges: true,
      notify: (level, text) =>
        user.tell({ type: "notice", level, text: connectionOptions.redact(text) }),
      // An App may make a call between turns, when the page shows no question.
      elicit: async (...question) =>
        this.isBusy ? elicitAsForm(user, ...question) : { action: "decline" },
      trace: (entry) => {
        connectionOptions.trace?.(entry);
        this.#steps.record(entry);
        this.#noteWrite(String(entry.server), Object(entry.message));
      },
    });
    const servers = this.#servers;
    servers.host.onAppCall = (call) => this.#keepAppCall(call);
    if (this.#model?.spec !== spec)
      this.#model = { spec, model: await openModel(spec, user, signal) };
    await abortable(signal, servers.ready);
    for (const { name } of servers.starting) {
      const text = `${name} is still starting, so this turn begins without it.`;
      user.tell({ type: "notice", level: "warning", text });
    }
    return { host: servers.host, model: this.#model.model };
  }

  #keepAppCall(call: AppCall): void {
    const number = counter++;
    const label = `${call.tool} ${JSON.stringify(call.arguments)}`.slice(0, 80).toWellFormed();
    const apps = [...this.#view.apps, { number, label }];
    this.#appCalls.set(number, call);
    for (const old of apps.slice(0, -MAX_APPS)) this.#appCalls.delete(old.number);
    this.#change({ apps: apps.slice(-MAX_APPS) });
  }

  #keepImages(update: Update): Update {
    const results = ((update.messages ?? []) as BaseMessage[]).filter(
      ({ type }) => type === "tool",
    );
    for (const result of results.map(shownMessage)) {
      if (result.role !== "tool" || result.images.length === 0) continue;
      this.images.set(result.callId, result.images);
      this.#change({ turnsVersion: counter++ });
    }
    return update;
  }

  #noteWrite(
    server: string,
    { method, params }: { method?: string; params?: { name?: string } },
  ): void {
    const tool =
      method === "tools/call" &&
      this.#servers?.host.named(server)?.tools.find(({ name }) => name === params?.name);
    if (tool && !tool.annotations?.readOnlyHint) this.#onWrite?.(server);
  }

  async #follow(events: AsyncIterable<ChatEvent>): Promise<void> {
    for await (const event of events) {
      if (event.type === "question") this.#ask(event);
      else this.#add(event);
    }
  }

  #ask(question: Question): void {
    const number = counter++;
    const { withdrawn } = this.#user;
    const offered =
      question.kind === "model" ? this.#steps.all.at(-1)?.details.request?.tools : undefined;
    const tools = offered?.map(({ name, description, parameters }) => ({
      name,
      description,
      fields: fieldsOf(parameters),
    }));
    const schema = question.kind === "elicitation" ? question.schema : undefined;
    if (!this.#form || this.#form.schema !== schema) this.#form = { schema, id: randomUUID() };
    const [form, fields] = [this.#form.id, schema && fieldsOf(schema)];
    this.#change({ asked: { number, question, form, fields, tools } });
    if (withdrawn?.aborted) this.answer(number);
    withdrawn?.addEventListener("abort", () => this.answer(number));
  }

  /**
   * Adds an event to the view. Streamed text is joined to the text before it, and a progress notice
   * is replaced by the next event, unless that is the progress of another call.
   */
  #add(event: ChatEvent): void {
    const callId = event.type === "notice" ? event.id : undefined;
    const events = this.#view.events.filter(
      (each) =>
        each.type !== "notice" ||
        !(each.progress !== undefined || each.tool) ||
        (callId && each.id),
    );
    const last = events.at(-1);
    const sameCall = events.findIndex((each) => each.type === "notice" && each.id === callId);
    if (event.type === "text" && last?.type === "text")
      events.splice(-1, 1, { ...last, text: last.text + event.text });
    else if (callId && sameCall >= 0) events[sameCall] = event;
    else
      events.push(
        event.type === "error" || (event.type === "notice" && event.level === "warning")
          ? { ...event, text: forPage(event.text) }
          : event,
      );
    this.#change({ events });
  }

  #newSteps(): Steps {
    return new Steps(this.#options.connectionOptions.redact, () => this.#change({}));
  }

  #change(changes: Partial<View>): void {
    this.#view = { ...this.#view, ...changes, version: counter++ };
    for (const wake of this.#waiting) wake();
  }
}
