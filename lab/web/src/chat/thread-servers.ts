// Remembers which servers each thread ran with on the page, so that they come back with it. The
// file is in the thread's own folder, which is copied when it is forked and removed when it is deleted.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { peekThread } from "@larkspur/client/threads/manage";
import { resultsFolder } from "@larkspur/client/threads/record";
import type { ThreadStore } from "@larkspur/client/threads/store";
import type { ServerEntry } from "@larkspur/host/entry";
import { writeAtomically } from "@larkspur/platform/files";
import { readJsonFile } from "@larkspur/platform/json-file";
import * as z from "zod";
import type { Lab } from "../lab.ts";

/** A server is stored by its name, since its id may differ in the next lab. */
const savedSchema = z.object({
  version: z.literal(1),
  servers: z.array(z.object({ name: z.string(), isScratch: z.boolean() })),
  /** Whether the thread is one of two that run side by side. */
  isPair: z.boolean(),
});
type Saved = z.infer<typeof savedSchema>;

export interface ListedThread {
  name: string;
  title: string;
  /** Whether this stands for the two threads NAME-a and NAME-b. */
  isPair: boolean;
}

export interface Setup {
  /** The ids of the thread's servers, or of a pair's two. They are unset if none are known. */
  ids?: string[];
  isPair: boolean;
  /** The names of its servers that this lab does not have. */
  missing: string[];
}

export class ThreadServers {
  readonly #lab: Lab;
  readonly #store: ThreadStore;
  readonly #home: string;

  constructor(lab: Lab, store: ThreadStore, home: string) {
    this.#lab = lab;
    this.#store = store;
    this.#home = home;
  }

  save(thread: string, { entries, isPair }: { entries: ServerEntry[]; isPair: boolean }): void {
    const servers = entries.map(({ name, isScratch = false }) => ({ name, isScratch }));
    const saved: Saved = { version: 1, servers, isPair };
    writeAtomically(this.#fileOf(thread), JSON.stringify(saved));
  }

  /** The stored threads, the latest first, with each pair as one. */
  async list(): Promise<ListedThread[]> {
    const listed = new Map<string, ListedThread>();
    for (const { name, title } of await this.#store.list()) {
      const stem = name.slice(0, -2);
      const isPair = /-[ab]$/.test(name) && (await this.#pairOf(stem)) !== undefined;
      listed.set(isPair ? stem : name, { name: isPair ? stem : name, title, isPair });
    }
    return [...listed.values()];
  }

  async setupOf(thread: string): Promise<Setup> {
    const pair = await this.#pairOf(thread);
    const servers = pair ?? (await this.#read(thread))?.servers;
    if (!servers) return { ids: await this.#forQuestion(thread), isPair: false, missing: [] };
    return {
      ids: servers.flatMap((server) => this.#idOf(server) ?? []),
      isPair: pair !== undefined,
      missing: servers.filter((server) => !this.#idOf(server)).map(({ name }) => name),
    };
  }

  /** A thread from the terminal or an older lab has no file, but an approval names its server. */
  async #forQuestion(thread: string): Promise<string[] | undefined> {
    if (!(await this.#store.find(thread))) return undefined;
    const { question } = await peekThread(this.#store, thread);
    if (question?.kind !== "approval") return undefined;
    const id = this.#idOf({ name: question.server, isScratch: question.isScratch ?? false });
    return id ? [...new Set([...this.#lab.registry.chat, id])] : undefined;
  }

  /** A thread that ran on scratch data must not come back on real data of the same name. */
  #idOf({ name, isScratch }: Saved["servers"][number]): string | undefined {
    return this.#lab.registry.servers.find(
      ({ entry }) => entry.name === name && Boolean(entry.isScratch) === isScratch,
    )?.id;
  }

  /** The two servers of the pair of this name, unless a thread has that name itself. */
  async #pairOf(name: string): Promise<Saved["servers"] | undefined> {
    if (await this.#store.find(name)) return undefined;
    const [a, b] = [await this.#read(`${name}-a`), await this.#read(`${name}-b`)];
    return a?.isPair && b?.isPair ? [...a.servers, ...b.servers] : undefined;
  }

  /** A file that is damaged, or from a later release, must not keep its thread from opening. */
  async #read(thread: string): Promise<Saved | undefined> {
    const file = this.#fileOf(thread);
    if (!existsSync(file) || !(await this.#store.find(thread))) return undefined;
    const json = await readJsonFile(file).catch(() => undefined);
    return savedSchema.safeParse(json?.value).data;
  }

  #fileOf(thread: string): string {
    return join(resultsFolder(this.#home, thread), "servers.json");
  }
}
