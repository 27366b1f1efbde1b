// One server while the lab is open. It is started when it is first needed.
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/compare/scratch";
import { surveyIn } from "@larkspur/compare/snapshot/file";
import { emptySurvey } from "@larkspur/compare/survey";
import { Connection, type ConnectionOptions } from "@larkspur/host/connections/connection";
import { login } from "@larkspur/host/connections/login";
import type { ServerEntry } from "@larkspur/host/entry";
import { listTools } from "@larkspur/host/lists";
import { redacted } from "@larkspur/host/secrets";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { ProtocolError } from "@modelcontextprotocol/client";
import { forPage } from "./for-page.ts";
import type { Registration } from "./registration.ts";
import { Wire } from "./wire.ts";
import { type LabSurvey, surveyWithWithheld } from "./withheld.ts";

export interface Status {
  id: string;
  /** Whether a recording stands in for the server, which then has definitions but can't be called. */
  recorded: boolean;
  state: "stopped" | "starting" | "live" | "failed";
  /** Why the server did not start, or has stopped answering. */
  failure?: string;
  needsSignIn?: boolean;
  /** What the lock withholds, such as "the tool search". */
  withheld?: string[];
}

/**
 * A chat that uses this server. It has its own connection, so that the server's questions and
 * messages reach only that chat.
 */
export interface ChatUser {
  /** `isBusy` is true during a turn, and `isCalling` while that turn runs a tool. */
  readonly isBusy: boolean;
  readonly isCalling: boolean;
  /** Whether any of the chat's servers has a call under way that may write. */
  readonly isWriting: boolean;
  stateOf: (server: string) => Pick<Status, "state" | "failure">;
  isHanging: (server: string) => boolean;
  /** Cancels the chat's turn, and closes its connections. */
  release: () => Promise<void>;
}

/** In milliseconds: how often a server at a URL is asked whether it is there, and how long it has to answer. */
const PROBE = { every: 3000, patience: 5000 };

/** A failure that asking again would not mend, and that a server may hold against the account. */
const REFUSAL = /larkspur login|HTTP (401|403|429)/;

/** What the host's errors say when a sign-in would mend them. */
const SIGN_IN_ADVICE = "larkspur login";

export class LabServer {
  readonly registration: Registration;
  readonly connection: Connection;
  readonly wire = new Wire();
  /**
   * A hash of each call that may have changed the scratch data. Two servers with the same list have
   * the same data.
   */
  writes: string[] = [];

  readonly chats = new Set<ChatUser>();
  /** How many of the Call view's requests are under way. */
  calls = 0;

  /** The scratch folder of each thread that has run side by side. */
  readonly #copies = new Map<string, string>();
  readonly #options: ConnectionOptions;
  readonly #onChange: () => void;
  #wantsLive = false;
  #callNeedsSignIn = false;
  /**
   * The last failure is remembered, so that a server which hangs does not hold up every later
   * report too.
   */
  #failure: string | undefined;
  #survey: Promise<LabSurvey> | undefined;
  #lastSurvey: LabSurvey | undefined;
  #probing: AbortController | undefined;
  #lastProbe = 0;

  constructor(registration: Registration, options: ConnectionOptions, onChange: () => void) {
    this.registration = registration;
    this.#options = options;
    this.#onChange = onChange;
    this.#failure = registration.entry.problem;
    this.#seed();
    this.connection = new Connection(registration.entry, {
      ...options,
      followChanges: true,
      onFailedRequest: (_name, message) => this.noteFailedRequest(message),
      trace: (entry) => {
        options.trace?.(entry);
        if (entry.type !== "mcp") return;
        this.wire.record(String(entry.direction), redacted(entry.message, options.redact));
        if (/^notifications\/\w+\/list_changed$/.test(Object(entry.message).method))
          setImmediate(() => this.#forgetSurvey());
      },
    });
  }

  get status(): Status {
    const { id, recording } = this.registration;
    const recorded = recording !== undefined && (!this.#wantsLive || this.#failure !== undefined);
    const running = !this.connection.isRunning ? "stopped" : this.#lastSurvey ? "live" : "starting";
    const own = { state: this.#failure ? "failed" : running, failure: this.#failure } as const;
    const inChats = [...this.chats].map((chat) => chat.stateOf(this.connection.name));
    const { state, failure } = [own, ...inChats].find(({ state }) => state !== "stopped") ?? own;
    const held = this.#failure ? undefined : this.#lastSurvey?.held;
    return {
      id,
      recorded,
      withheld: held?.map(({ kind, name }) => `the ${kind} ${name}`.trimEnd()),
      state,
      failure: failure && forPage(failure),
      needsSignIn: this.#callNeedsSignIn || failure?.includes(SIGN_IN_ADVICE) || undefined,
    };
  }

  get isCalling(): boolean {
    return this.#isWriting || this.calls > 0 || [...this.chats].some((chat) => chat.isCalling);
  }

  /**
   * Whether a save may stop the server now, which also ends its chats' turns. Whoever is using it must
   * be waiting on a hang, and no call may be writing, since such a call may only be slow.
   */
  get mayStop(): boolean {
    const { isHanging, name } = this.connection;
    return (
      !this.#isWriting &&
      (this.calls === 0 || isHanging) &&
      [...this.chats].every((chat) => !chat.isBusy || chat.isHanging(name))
    );
  }

  get #isWriting(): boolean {
    return [this.connection, ...this.chats].some(({ isWriting }) => isWriting);
  }

  /**
   * The server's entry for a chat. With an `owner`, any scratch data is a fresh copy that only that
   * thread sees.
   */
  entryFor(owner?: string): ServerEntry {
    const { entry, folder } = this.registration;
    const { transport } = entry;
    if (this.status.recorded)
      throw new UsageError(`${entry.name} is a recording. Start the live one to chat with it.`);
    if (!owner || !folder || transport.type !== "stdio") return { ...entry, disabled: false };

    const copy = this.#copies.get(owner) ?? this.#seed(scratchFolder());
    this.#copies.set(owner, copy);
    const args = transport.args.map((word) => (word === folder ? copy : word));
    const env = { ...transport.env, ...(entry.bundled && { LARKSPUR_HOME: copy }) };
    return { ...entry, transport: { ...transport, args, env } };
  }

  /** Never throws: a server that does not start gives its recording, or an empty survey. */
  survey(): Promise<LabSurvey> {
    const { entry, recording } = this.registration;
    if (recording && this.status.recorded)
      return Promise.resolve(surveyIn(recording.snapshot, entry));
    if (this.#failure)
      return Promise.resolve({ ...emptySurvey(entry), error: forPage(this.#failure) });

    if (this.#survey) return this.#survey;
    const asking: Promise<LabSurvey> = surveyWithWithheld(
      this.connection,
      this.#options.redact,
    ).then(
      (found) => {
        if (this.#survey === asking) this.#lastSurvey = found;
        this.#onChange();
        return found;
      },
      (error) => {
        // A server that was stopped while it was starting has not failed, and must not start again
        // by itself.
        if (this.#survey !== asking) return emptySurvey(entry);
        this.#fail(error);
        return this.survey();
      },
    );
    this.#survey = asking;
    return asking;
  }

  /** Fetches a live server's lists again, since a server need not announce that they have changed. */
  async relist(): Promise<void> {
    if (!this.#lastSurvey || this.#failure) return;
    await this.connection.relist();
    this.#forgetSurvey();
  }

  /** Starts or restarts the server. If a recording stood in for it, the live server takes its place. */
  async start(): Promise<void> {
    this.#wantsLive = true;
    await this.stop();
    await this.survey();
  }

  async stop(): Promise<void> {
    this.#probing?.abort();
    this.#callNeedsSignIn = false;
    this.#failure = this.registration.entry.problem;
    this.#survey = this.#lastSurvey = undefined;
    await Promise.all([this.connection.close(), ...[...this.chats].map((chat) => chat.release())]);
    this.#onChange();
  }

  /** Restores the server's scratch data to how it began. */
  async reset(): Promise<void> {
    const { folder, entry } = this.registration;
    if (!folder) throw new UsageError(`${entry.name} has no scratch data to reset.`);
    await this.stop();
    for (const name of readdirSync(folder))
      rmSync(join(folder, name), { recursive: true, force: true });
    this.#seed();
    this.#copies.clear();
    this.writes = [];
  }

  /** Notices that a process has ended, or that a URL has stopped answering or answers again. */
  async check(): Promise<void> {
    if (this.registration.entry.transport.type !== "stdio") return this.#probe();
    if (this.#lastSurvey && !this.#failure && !this.connection.isRunning)
      this.#fail(this.connection.describeEnd());
  }

  async #probe(): Promise<void> {
    const isWanted = this.#failure ? !REFUSAL.test(this.#failure) : this.#lastSurvey !== undefined;
    const isDue = !this.#probing && performance.now() - this.#lastProbe > PROBE.every;
    if (!isWanted || !isDue || this.registration.entry.problem) return;

    this.#probing = new AbortController();
    const [stopped, late] = [this.#probing.signal, AbortSignal.timeout(PROBE.patience)];
    // The newer protocol has no ping, so this lists the tools. Even a refusal is an answer.
    const failure = await this.connection
      .request(listTools, { signal: AbortSignal.any([stopped, late]) })
      .then(
        () => undefined,
        (error) => {
          if (late.aborted)
            return `${this.connection.name} is not available: it has not answered for ${PROBE.patience / 1000} s.`;
          return error instanceof ProtocolError ? undefined : messageOf(error);
        },
      );
    [this.#probing, this.#lastProbe] = [undefined, performance.now()];
    if (stopped.aborted) return;
    if (failure) return this.#fail(failure);
    if (!this.#failure) return;
    this.#failure = undefined;
    await this.survey();
    // The server may have come back with other tools.
    await this.relist();
  }

  /**
   * Some servers list their tools to anyone, and want a sign-in only for a call, a prompt or a
   * resource. They stay live.
   */
  noteFailedRequest(message: string): void {
    if (this.registration.entry.transport.type !== "stdio" && message.includes(SIGN_IN_ADVICE))
      this.#callNeedsSignIn = true;
  }

  /**
   * Starts a sign-in, and returns the URL that the user must open. The server restarts once they
   * have signed in.
   */
  signIn(): Promise<string | undefined> {
    const { promise, resolve, reject } = Promise.withResolvers<string | undefined>();
    const { redact, notify, signIn } = this.#options;
    const show = (page: URL): void => resolve(page.href);
    const { signal } = new AbortController();
    login(this.registration.entry, { env: signIn?.env ?? {}, redact, notify, show, signal })
      .then(() => this.start())
      .then(() => resolve(undefined))
      .catch((error) => {
        this.#fail(`${messageOf(error)} Try "larkspur login" again.`);
        reject(error);
      });
    return promise;
  }

  #fail(error: unknown): void {
    const { name, transport } = this.registration.entry;
    let failure = this.#options.redact(messageOf(error));
    // The lab does not start a server at a URL, and its failure reads the same at each probe.
    if (transport.type !== "stdio")
      for (const verb of ["did not start", "failed"])
        failure = failure.replace(`${name} ${verb}:`, () => `${name} is not available:`);
    if (failure === this.#failure) return;
    this.#failure = failure;
    this.#forgetSurvey();
  }

  #forgetSurvey(): void {
    this.#survey = undefined;
    this.#onChange();
  }

  #seed(folder = this.registration.folder ?? ""): string {
    const { seed = {} } = this.registration;
    for (const [name, text] of Object.entries(seed))
      if (!existsSync(join(folder, name))) writeFileSync(join(folder, name), text);
    return folder;
  }
}
