// Turns a TARGET from the command line, such as a name, a URL or a command, into the entry that a
// connection needs.
import { existsSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome, userPath } from "@larkspur/platform/folders";
import { networkEnv } from "@larkspur/platform/network";
import { type Additions, withAdditions } from "./additions.ts";
import type { Config, ConfigOptions } from "./config/config.ts";
import { type ServerEntry, SNAPSHOT, unusableEntry } from "./entry.ts";
import { splitWords } from "./words.ts";

/** The servers that come with this copy of Larkspur. */
export interface Installation {
  /** The script that `larkspur` stands for. */
  launcher: string;
  /** The name of each bundled server, with the environment variables that it is given. */
  servers: Record<string, string[]>;
  defaults: string[];
}

interface TargetOptions extends Pick<ConfigOptions, "ask" | "beforeReading"> {
  additions?: Additions;
  /**
   * The only variables that someone else's config may see. Such a config may also name no file
   * outside its folder.
   */
  sealedWith?: Env;
}

/** A config's entries by name, as a program wrote them. */
type InlineEntries = Record<string, unknown>;

interface Chosen {
  servers: ServerEntry[];
  problems: Config["problems"];
}

export class Targets {
  readonly #installation: Installation;
  readonly #env: Env;
  readonly #options: TargetOptions;

  constructor(installation: Installation, env: Env, options: TargetOptions = {}) {
    this.#installation = installation;
    this.#env = env;
    this.#options = options;
  }

  /**
   * The servers for a chat: the config's entries and the targets. If a target names an entry, the
   * entries that are not named are left out. A program may give entries in place of targets.
   */
  async forChat(targets: string[] | InlineEntries, configFile?: string): Promise<Chosen> {
    if (!Array.isArray(targets)) return this.#withInline(targets, configFile);
    const config = configFile ? await this.config(configFile, targets) : undefined;
    const defaults = config || targets.length > 0 ? [] : this.#installation.defaults;
    const others = config && !selects(targets, config) ? config.entries : [];
    return {
      servers: distinctNames([
        ...others,
        ...(await this.#prepare(defaults.map((name) => parseTarget(name, defaults)))),
        ...(await this.#entriesOf(targets, config)),
      ]),
      problems: config?.problems ?? [],
    };
  }

  /**
   * The same servers as `forChat`, with a placeholder for each unusable entry so that a report can
   * show it.
   */
  async forReport(targets: string[] | InlineEntries, configFile?: string): Promise<ServerEntry[]> {
    const { servers, problems } = await this.forChat(targets, configFile);
    return [...servers, ...problems.map(({ name, message }) => unusableEntry(name, message))];
  }

  /** Only the named targets, as for the sides of a comparison. A repeated name gets a number. */
  async each(
    targets: string[],
    configFile?: string,
  ): Promise<{ servers: ServerEntry[]; fromConfig: boolean }> {
    const config = configFile ? await this.config(configFile, targets) : undefined;
    return {
      servers: distinctNames(await this.#entriesOf(targets, config)),
      fromConfig: config !== undefined && selects(targets, config),
    };
  }

  async one(target: string, configFile?: string): Promise<ServerEntry> {
    return (await this.each([target], configFile)).servers[0] as ServerEntry;
  }

  /**
   * Reads a config. Without `select` the command has no targets, so any `--env` or `--header` is
   * refused.
   */
  async config(file: string, select?: string[]): Promise<Config> {
    if (!select) await this.#entriesOf([]);
    const { readConfig } = await import("./config/config.ts");
    const { ask, beforeReading, sealedWith } = this.#options;
    const [env, sealed] = [sealedWith ?? this.#env, sealedWith !== undefined];
    const config = await readConfig(file, { env, sealed, select, ask, beforeReading });
    return { ...config, entries: await this.#prepare(config.entries) };
  }

  async #withInline(written: InlineEntries, configFile?: string): Promise<Chosen> {
    const { readInline } = await import("./config/inline.ts");
    const inline = await readInline(written);
    const config = configFile ? await this.config(configFile) : undefined;
    // Renaming one of the two could send a user's calls with the other's token.
    const shared = inline.names.find((name) => config?.names.includes(name));
    if (shared !== undefined)
      throw new UsageError(`The server "${shared}" is also in ${configFile}. Rename one of them.`);
    return {
      servers: [...(config?.entries ?? []), ...(await this.#prepare(inline.entries))],
      problems: [...(config?.problems ?? []), ...inline.problems],
    };
  }

  async #entriesOf(targets: string[], config?: Config): Promise<ServerEntry[]> {
    const entries = targets.map((target) => this.#entryOf(target, config));
    return withAdditions(await this.#prepare(entries), this.#options.additions ?? {});
  }

  #entryOf(target: string, config?: Config): ServerEntry {
    const problem = config?.problems.find(({ name }) => name === target);
    if (problem) throw new UsageError(problem.message);
    return (
      config?.entries.find(({ name }) => name === target) ??
      parseTarget(target, Object.keys(this.#installation.servers))
    );
  }

  async #prepare(entries: ServerEntry[]): Promise<ServerEntry[]> {
    await this.#options.beforeReading?.(entries.flatMap((entry) => this.#variablesOf(entry)));
    return entries.map((entry) => this.#withLarkspur(entry));
  }

  /** The user's variables that an entry depends on. A URL's sign-in is kept in LARKSPUR_HOME. */
  #variablesOf({ transport }: ServerEntry): string[] {
    if (transport.type !== "stdio") return ["LARKSPUR_HOME"];
    const served = transport.command === "larkspur" ? servedBy(transport.args) : "";
    return (this.#bundledVariables(served) ?? []).filter((variable) => !transport.env[variable]);
  }

  /** The variables of the bundled server that `NAME[:VARIANT]` names, if it names one. */
  #bundledVariables(target: string): string[] | undefined {
    const { servers } = this.#installation;
    const name = target.replace(/:\S*$/, "");
    return Object.hasOwn(servers, name) ? servers[name] : undefined;
  }

  /** Makes the command `larkspur` in an entry run this same installation, with this same Node. */
  #withLarkspur(entry: ServerEntry): ServerEntry {
    const { transport } = entry;
    if (transport.type !== "stdio" || transport.command !== "larkspur") return entry;

    const { launcher } = this.#installation;
    const served = servedBy(transport.args);
    const env = {
      ...networkEnv(this.#env, ["TZ", ...this.#variablesOf(entry)]),
      LARKSPUR_HOME: larkspurHome(this.#env),
      // This process has already read the right `.env`. The server may start in another folder, and
      // must not read the one there.
      LARKSPUR_DOTENV: "off",
      ...transport.env,
    };
    const args = [launcher, ...transport.args];
    return {
      ...entry,
      // `larkspur serve` may stand in front of anyone's server, whose claims are not trusted.
      bundled: SNAPSHOT.test(served) || this.#bundledVariables(served) !== undefined,
      ...(SNAPSHOT.test(served) && { snapshot: resolve(transport.cwd ?? "", served) }),
      transport: { ...transport, command: process.execPath, args, env },
    };
  }
}

/** The target in the arguments of `larkspur serve`. With `--config`, a name could mean any server. */
function servedBy([command, target = "", ...options]: string[]): string {
  return command === "serve" && !options.some((option) => /^--config(=|$)/.test(option))
    ? target
    : "";
}

function selects(targets: string[], { names }: Config): boolean {
  return names.some((name) => targets.includes(name));
}

function parseTarget(target: string, bundled: string[]): ServerEntry {
  if (/^https?:\/\//i.test(target)) {
    const url = URL.parse(target);
    if (!url)
      throw new UsageError("That URL is not valid. Write it like http://127.0.0.1:3000/mcp.");
    return { name: url.hostname, transport: { type: "url", url: url.href, headers: {} } };
  }

  // A file's name may have spaces or an apostrophe.
  const isFile = SNAPSHOT.test(target) && existsSync(userPath(target));
  const [first = "", ...args] = isFile ? [target] : splitWords(target).map(({ text }) => text);
  if (SNAPSHOT.test(first)) {
    return {
      name: basename(first).replace(/\.json$/i, ""),
      typed: true,
      transport: {
        type: "stdio",
        command: "larkspur",
        args: ["serve", userPath(first), ...args],
        env: {},
      },
    };
  }
  if (bundled.includes(first.replace(/:.*/, ""))) {
    return {
      name: first,
      typed: args.length > 0 || first.includes(":"),
      transport: { type: "stdio", command: "larkspur", args: ["serve", first, ...args], env: {} },
    };
  }
  if (args.length === 0 && !isProgram(first)) {
    throw new UsageError(
      `"${target}" is no bundled server (${bundled.join(", ")}), no entry of --config, no URL and no program.`,
    );
  }
  return {
    name: nameOf([first, ...args]),
    transport: { type: "stdio", command: first, args, env: {} },
  };
}

function isProgram(command: string): boolean {
  if (command !== basename(command)) return true;
  const endings = ["", ...(process.env.PATHEXT?.split(";") ?? [])];
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return (
    command !== "" &&
    folders.some((folder) => endings.some((end) => existsSync(join(folder, command + end))))
  );
}

const RUNNERS =
  /^(-|(node|np[mx]|uvx?|python[\d.]*|deno|bunx?|pnpm|tsx|run|exec|dlx|larkspur|serve)$)/;
const GENERIC = /^(index|main|start|cli|dist|build|src|bin|\.*)$/;

/**
 * `npx -y @scope/server-memory@1` is called `server-memory`, and `node tide/dist/index.js` is `tide`.
 * `node start.js` names no folder, so it takes the name of the working folder.
 */
function nameOf(words: string[]): string {
  const subject = words.find((word) => !word.startsWith("-") && !RUNNERS.test(basename(word)));
  if (subject === undefined) return "server";
  const parts = userPath(subject.replace(/^@/, "")).split(/[/\\]/);
  parts.push((parts.pop() ?? "").replace(/(?<=.)(@.*|\.\w+)$/s, ""));
  return parts.findLast((part) => !GENERIC.test(part)) ?? "server";
}

function distinctNames(entries: ServerEntry[]): ServerEntry[] {
  const taken = new Set<string>();
  return entries.map((entry) => {
    let { name } = entry;
    for (let n = 2; taken.has(name); n++) name = `${entry.name}-${n}`;
    taken.add(name);
    return { ...entry, name };
  });
}
