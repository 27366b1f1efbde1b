// The lab's servers as they are now. It follows edits to the config, its lock, variant files and each
// server's source.

import { isDeepStrictEqual } from "node:util";
import type { ConnectionOptions } from "@larkspur/host/connections/connection";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { lockFileFor } from "@larkspur/host/lock/file";
import { combinedRedactor, type Redact, redactor } from "@larkspur/host/secrets";
import { namedSources, SourceWatcher, variantFilesOf } from "@larkspur/host/sources";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { LabServer } from "./lab-server.ts";
import type { Registration } from "./registration.ts";
import { ownRegistry, ownServer, type Registry, type Sources, withOwn } from "./registry.ts";

type LabOptions = Sources & ConnectFlags & Pick<ConnectionOptions, "notify">;

export class Lab {
  registry: Registry;
  /** Goes up whenever a reply about the servers may have changed. */
  revision = 0;
  /** Why the config could not be read again. Its last good entries stay. */
  problem: string | undefined;
  readonly connectionOptions: ConnectionOptions;

  readonly #sources: LabOptions;
  readonly #ours: Registry;
  /** The id of every name that the config has had, so that an edit changes no id. */
  readonly #ids = new Map<string, string>();
  #configured: Registration[] = [];
  #added: Registration[] = [];
  /** How many servers have been added, so that a removed server's id never leads to another. */
  #additions = 0;
  readonly #watchers = new Map<LabServer | "config", Promise<SourceWatcher | undefined>>();
  /** Every variant file so far, since an entry whose file has a fault no longer names it. */
  readonly #variantFiles = new Set<string>();
  #servers = new Map<string, LabServer>();
  /**
   * Servers that have been removed or replaced. Each runs until its calls have ended.
   */
  readonly #retired = new Set<LabServer>();
  /**
   * One redactor for each version of the config, since a secret that an edit has replaced may still
   * be in an answer.
   */
  readonly #redactors: Redact[] = [];

  static async open(sources: LabOptions): Promise<Lab> {
    const lab = new Lab(sources, await ownRegistry(sources));
    await lab.#watch("config");
    await lab.#readConfig();
    return lab;
  }

  private constructor(sources: LabOptions, ours: Registry) {
    this.#sources = sources;
    this.registry = this.#ours = ours;
    const redact = combinedRedactor(this.#redactors);
    // Only the page's own button signs in, so that no report opens a browser.
    const flags = { ...sources, login: false };
    this.connectionOptions = { ...connectionOptions([], flags, redact), notify: sources.notify };
  }

  get servers(): LabServer[] {
    return [...this.#servers.values()];
  }

  server(id: string): LabServer | undefined {
    return this.#servers.get(id);
  }

  /** Adds a server until the lab closes, and returns its id. It gets a name that no other has. */
  async add(entry: ServerEntry): Promise<string> {
    const same = this.#added.find((each) =>
      isDeepStrictEqual(each.entry.transport, entry.transport),
    );
    if (same) return same.id;
    const taken = new Set(this.registry.servers.map((each) => each.entry.name));
    let { name } = entry;
    for (let n = 2; taken.has(name); n++) name = `${entry.name}-${n}`;
    const id = `added-${++this.#additions}`;
    this.#added.push(ownServer(id, { ...entry, name }, "added"));
    await this.#register();
    return id;
  }

  async remove({ registration: { id, origin } }: LabServer): Promise<void> {
    if (origin !== "added")
      throw new UsageError("Only a server that was added on the page can be removed.");
    this.#added = this.#added.filter((each) => each.id !== id);
    await this.#register();
  }

  /**
   * Checks for edits and for servers that have stopped. The page's polling calls this about once a
   * second, so nothing is restarted while the page is closed.
   */
  async checkForChanges(): Promise<void> {
    if (await this.#hasChanged("config")) {
      try {
        await this.#readConfig();
        this.problem = undefined;
      } catch (error) {
        this.problem = this.connectionOptions.redact(messageOf(error));
      }
    }
    for (const server of this.#retired)
      if (!server.isCalling && this.#retired.delete(server))
        await Promise.all([server.stop(), this.#unwatch(server)]);
    for (const server of this.servers) {
      if (server.mayStop && (await this.#hasChanged(server))) await server.stop();
      else void server.check();
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#watchers.keys()].map((subject) => this.#unwatch(subject)));
    await Promise.allSettled([...this.servers, ...this.#retired].map((server) => server.stop()));
  }

  #pathsOf(subject: LabServer | "config"): string[] {
    if (subject === "config") {
      const file = this.#sources.config?.file && userPath(this.#sources.config.file);
      return [...(file ? [file, lockFileFor(file)] : []), ...this.#variantFiles];
    }
    const { folder, recording, entry } = subject.registration;
    return folder || recording ? [] : namedSources(entry);
  }

  async #watch(subject: LabServer | "config"): Promise<void> {
    if (this.#watchers.has(subject)) return;
    const opening = SourceWatcher.open(() => this.#pathsOf(subject), {
      onError: ({ message }) => this.#sources.notify?.("warning", message),
    });
    // If a server's folder is too large to watch, only Restart starts it again.
    this.#watchers.set(
      subject,
      opening.catch(() => undefined),
    );
    await this.#watchers.get(subject);
  }

  async #unwatch(subject: LabServer | "config"): Promise<void> {
    const watcher = this.#watchers.get(subject);
    this.#watchers.delete(subject);
    await (await watcher)?.close();
  }

  async #hasChanged(subject: LabServer | "config"): Promise<boolean> {
    const watcher = await this.#watchers.get(subject);
    return (await watcher?.hasChanged().catch(() => false)) ?? false;
  }

  async #readConfig(): Promise<void> {
    const entries = (await this.#sources.config?.read()) ?? [];
    for (const file of entries.flatMap(variantFilesOf)) this.#variantFiles.add(file);
    this.#configured = entries.map((entry) => {
      const id = this.#ids.get(entry.name) ?? `config-${this.#ids.size + 1}`;
      this.#ids.set(entry.name, id);
      return ownServer(id, entry, "configured");
    });
    await this.#register();
  }

  async #register(): Promise<void> {
    this.registry = withOwn(this.#ours, [...this.#configured, ...this.#added]);
    this.#redactors.unshift(
      redactor(
        this.registry.servers.map(({ entry }) => entry),
        this.#sources.env,
      ),
    );
    const before = this.#servers;
    this.#servers = new Map(
      this.registry.servers.map((registration) => {
        const old = before.get(registration.id);
        const isSame = old && isDeepStrictEqual(old.registration.entry, registration.entry);
        return [
          registration.id,
          isSame ? old : new LabServer(registration, this.connectionOptions, () => this.revision++),
        ];
      }),
    );
    this.revision++;
    for (const [id, server] of before)
      if (this.#servers.get(id) !== server) this.#retired.add(server);
    await Promise.all(this.servers.map((server) => this.#watch(server)));
  }
}
