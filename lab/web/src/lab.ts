// The lab's servers as they are now. It follows edits to the config, its lock and each server's source.

import { isDeepStrictEqual } from "node:util";
import type { ConnectionOptions } from "@larkspur/host/connections/connection";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { lockFileFor } from "@larkspur/host/lock/file";
import { type Redact, redactor } from "@larkspur/host/secrets";
import { namedSources, sourceStamp } from "@larkspur/host/sources";
import { messageOf } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { LabServer } from "./lab-server.ts";
import { ownRegistry, type Registry, type Sources, withConfig } from "./registry.ts";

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
  readonly #ids = new Map<string, string>();
  readonly #stamps = new Map<LabServer | "config", string>();
  #servers = new Map<string, LabServer>();
  /**
   * Servers that an edit has removed from the config or replaced. Each runs until its calls have
   * ended.
   */
  readonly #retired = new Set<LabServer>();
  /**
   * One redactor for each version of the config, since a secret that an edit has replaced may still
   * be in an answer.
   */
  readonly #redactors: Redact[] = [];

  static async open(sources: LabOptions): Promise<Lab> {
    const lab = new Lab(sources, await ownRegistry(sources));
    lab.#hasChanged("config");
    await lab.#register((await sources.config?.read()) ?? []);
    return lab;
  }

  private constructor(sources: LabOptions, ours: Registry) {
    this.#sources = sources;
    this.registry = this.#ours = ours;
    const redact: Redact = (text) => this.#redactors.reduce((rest, each) => each(rest), text);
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

  /** A stamp that changes when the source of one of the user's servers is saved. */
  #stampOf(server: LabServer): string {
    try {
      return server.registration.folder || server.registration.recording
        ? ""
        : sourceStamp(namedSources(server.registration.entry));
    } catch {
      // The server's folder is too large to watch, so only the Restart button restarts it.
      return "";
    }
  }

  /**
   * Checks for edits and for servers that have stopped. The page's polling calls this about once a
   * second, so nothing is watched while it is closed.
   */
  async checkForChanges(): Promise<void> {
    if (this.#hasChanged("config")) {
      try {
        await this.#register((await this.#sources.config?.read()) ?? []);
        this.problem = undefined;
      } catch (error) {
        this.problem = this.connectionOptions.redact(messageOf(error));
      }
    }
    for (const server of this.#retired)
      if (!server.isCalling && this.#retired.delete(server)) await server.stop();
    for (const server of this.servers) {
      if (!server.isInUse && this.#hasChanged(server)) await server.stop();
      else void server.check();
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.servers, ...this.#retired].map((server) => server.stop()));
  }

  #hasChanged(subject: LabServer | "config"): boolean {
    const file = this.#sources.config && userPath(this.#sources.config.file);
    const now =
      subject === "config"
        ? sourceStamp(file ? [file, lockFileFor(file)] : [])
        : this.#stampOf(subject);
    const before = this.#stamps.get(subject) ?? now;
    this.#stamps.set(subject, now);
    return now !== before;
  }

  async #register(configured: ServerEntry[]): Promise<void> {
    this.registry = withConfig(this.#ours, configured, this.#ids);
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
    for (const server of this.servers) if (!this.#stamps.has(server)) this.#hasChanged(server);
    this.revision++;
    for (const [id, server] of before)
      if (this.#servers.get(id) !== server) this.#retired.add(server);
  }
}
