// The page's conversations, and what they share: the terminal's store, and a local model.
import type { Channel } from "@larkspur/client/channel";
import type { Model } from "@larkspur/client/graph/context";
import { chooseModel } from "@larkspur/client/models/choose";
import { keyOf } from "@larkspur/client/models/service";
import { threadName } from "@larkspur/client/threads/record";
import { openStore, type ThreadStore } from "@larkspur/client/threads/store";
import { type Env, larkspurHome } from "@larkspur/platform/folders";
import type { Lab } from "../lab.ts";
import { Conversation } from "./conversation.ts";
import { ThreadServers } from "./thread-servers.ts";

export interface ChatSettings {
  env: Env;
  model?: string;
  contextTokens?: number;
  store?: string;
}

/** How many milliseconds a chat that nobody is looking at keeps its servers, or waits at a question. */
const IDLE_MS = 60_000;

export class Chats {
  readonly threadServers: ThreadServers;
  /** With no API key, the default is `manual`: the user plays the model, which needs no download. */
  readonly defaultModel: string;

  readonly #lab: Lab;
  readonly #store: ThreadStore;
  readonly #settings: ChatSettings;
  readonly #open = new Map<string, Conversation>();
  #local: { spec: string; model: Promise<Model> } | undefined;

  static async open(lab: Lab, settings: ChatSettings): Promise<Chats> {
    return new Chats(lab, settings, await openStore(settings.store, larkspurHome(settings.env)));
  }

  private constructor(lab: Lab, settings: ChatSettings, store: ThreadStore) {
    const { model, env } = settings;
    this.#lab = lab;
    this.#settings = settings;
    this.#store = store;
    this.threadServers = new ThreadServers(lab, store, larkspurHome(env));
    this.defaultModel = model || env.LARKSPUR_MODEL || (keyOf("openai", env) ? "openai" : "manual");
    setInterval(() => this.#sweep(), 1000).unref();
  }

  get(typed: string): Conversation {
    const name = threadName(typed);
    const { env, contextTokens } = this.#settings;
    const known =
      this.#open.get(name) ??
      new Conversation(name, {
        store: this.#store,
        threadServers: this.threadServers,
        home: larkspurHome(env),
        connectionOptions: this.#lab.connectionOptions,
        contextTokens,
        openModel: (...given) => this.#openModel(...given),
      });
    this.#open.set(name, known);
    return known;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map((each) => each.close()));
    await this.#store.close();
  }

  /**
   * Opens a model. A local one takes gigabytes, so all chats share it. Any other is opened for each
   * chat, since it may ask that chat's user or follow a script.
   */
  #openModel(spec: string, user: Channel, signal: AbortSignal): Promise<Model> {
    const { env, contextTokens } = this.#settings;
    const open = (): Promise<Model> => chooseModel(spec, env, user, { contextTokens, signal });
    if (!/^local\b/.test(spec)) return open();
    if (this.#local?.spec !== spec) {
      const model = open();
      model.catch(() => (this.#local = undefined));
      this.#local = { spec, model };
    }
    return this.#local.model;
  }

  #sweep(): void {
    for (const [name, each] of this.#open) {
      each.leaveIfUnseen();
      if (performance.now() - each.lastSeen < IDLE_MS || (each.isBusy && !each.isAsking)) continue;
      // A conversation that has steps stays in memory, since they are stored nowhere else.
      if (!each.hasSteps) this.#open.delete(name);
      void each.release();
    }
  }
}
