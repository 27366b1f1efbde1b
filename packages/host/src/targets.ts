// Turns a TARGET from the command line, such as a name, a URL or a command, into the entry that a
// connection needs.
import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type Env, larkspurHome, userPath } from "@larkspur/platform/folders";
import { networkEnv } from "@larkspur/platform/network";
import { type Additions, withAdditions } from "./additions.ts";
import type { Config, ConfigOptions } from "./config/config.ts";
import { refuseOutside } from "./config/sealed.ts";
import {
  type AppliedVariant,
  type Program,
  type ServerEntry,
  SNAPSHOT,
  unusableEntry,
} from "./entry.ts";
import { VARIANT, variantEntry } from "./variant/variant.ts";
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

/** How an entry was reached. */
interface Trail {
  /** The real paths of the variant files that led to it. */
  variants: string[];
  /** The folder outside which someone else's files may name no other. */
  root?: string;
}

const TYPED: Trail = { variants: [] };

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
    return this.#config(file, select, TYPED);
  }

  async #config(file: string, select: string[] | undefined, trail: Trail): Promise<Config> {
    const { readConfig, workspaceFolder } = await import("./config/config.ts");
    const { ask, beforeReading, sealedWith } = this.#options;
    const [env, sealed] = [sealedWith ?? this.#env, sealedWith !== undefined];
    const config = await readConfig(file, { env, sealed, select, ask, beforeReading });
    const root = trail.root ?? (sealed ? workspaceFolder(userPath(file)) : undefined);
    return this.#prepareConfig(config, { ...trail, root });
  }

  /** A fault in one entry's variant file does not stop the other entries. */
  async #prepareConfig(config: Config, trail: Trail): Promise<Config> {
    const [entries, problems]: [ServerEntry[], Config["problems"]] = [[], [...config.problems]];
    for (const entry of config.entries) {
      const { name, disabled } = entry;
      try {
        entries.push(await this.#withVariant(entry, trail));
      } catch (error) {
        const message = `The server "${name}" can't be used: ${messageOf(error)}`;
        if (disabled) entries.push({ ...unusableEntry(name, message), disabled });
        else problems.push({ name, message });
      }
    }
    return { ...config, entries: await this.#prepare(entries), problems };
  }

  async #withInline(written: InlineEntries, configFile?: string): Promise<Chosen> {
    const { readInline, withPrivateSignIn } = await import("./config/inline.ts");
    const inline = await this.#prepareConfig(await readInline(written), TYPED);
    const config = configFile ? await this.config(configFile) : undefined;
    // Renaming one of the two could send a user's calls with the other's token.
    const shared = inline.names.find((name) => config?.names.includes(name));
    if (shared !== undefined)
      throw new UsageError(`The server "${shared}" is also in ${configFile}. Rename one of them.`);
    return {
      servers: [...(config?.entries ?? []), ...inline.entries.map(withPrivateSignIn)],
      problems: [...(config?.problems ?? []), ...inline.problems],
    };
  }

  async #entriesOf(targets: string[], config?: Config): Promise<ServerEntry[]> {
    const entries: ServerEntry[] = [];
    for (const target of targets)
      entries.push(await this.#withVariant(this.#entryOf(target, config), TYPED));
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

  /** Turns `larkspur serve NAME.variant.json` into that file's target, with the file's changes. */
  async #withVariant(entry: ServerEntry, trail: Trail): Promise<ServerEntry> {
    const { transport } = entry;
    if (transport.type !== "stdio" || transport.command !== "larkspur") return entry;
    const served = servedBy(transport.args);
    if (!VARIANT.test(served)) return entry;
    // Options such as --read-only are the work of `serve` itself, so then it does run.
    if (transport.args.length > 2) {
      if (trail.variants.length === 0) return entry;
      throw new UsageError(`${served} takes no options as the target of another variant file.`);
    }

    const file = userPath(served, transport.cwd);
    if (trail.root) refuseOutside(trail.root, file);
    const { readVariant } = await import("./variant/file.ts");
    const written = await readVariant(file);
    const real = realpathSync(file);
    if (trail.variants.includes(real))
      throw new UsageError(`it leads back to ${file}, so the variant files form a circle.`);

    const base = await this.#baseOf(written.source, dirname(real), {
      ...trail,
      variants: [...trail.variants, real],
    }).catch((error) => {
      throw new UsageError(`${written.places.target}: target: ${messageOf(error)}`);
    });
    return variantEntry({ ...written, base }, entry);
  }

  /** The server that a variant file in `folder` changes. */
  async #baseOf(
    { target, cwd = ".", config: configFile }: AppliedVariant["source"],
    folder: string,
    trail: Trail,
  ): Promise<ServerEntry> {
    if (configFile === undefined) {
      const from = userPath(cwd, folder);
      if (!existsSync(from)) throw new UsageError(`its folder ${from} does not exist.`);
      const entry = parseTarget(target, Object.keys(this.#installation.servers), from);
      return this.#withVariant(entry, trail);
    }
    const file = userPath(configFile, folder);
    if (trail.root) refuseOutside(trail.root, file);
    const config = await this.#config(file, [target], trail);
    if (config.names.includes(target)) return this.#entryOf(target, config);
    throw new UsageError(`${file} has no such entry. It has ${config.names.join(", ")}.`);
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

/** `cwd` is the folder that the target is relative to, if that is not the working folder. */
function parseTarget(target: string, bundled: string[], cwd?: string): ServerEntry {
  if (/^https?:\/\//i.test(target)) {
    const url = URL.parse(target);
    if (!url)
      throw new UsageError("That URL is not valid. Write it like http://127.0.0.1:3000/mcp.");
    return { name: url.hostname, transport: { type: "url", url: url.href, headers: {} } };
  }

  // A file's name may have spaces or an apostrophe.
  const isFile = namesFile(target) && existsSync(userPath(target, cwd));
  const [first = "", ...args] = isFile ? [target] : splitWords(target).map(({ text }) => text);
  const program = (command: string, words: string[]): Program => ({
    type: "stdio",
    command,
    args: words,
    env: {},
    ...(cwd && { cwd }),
  });
  if (namesFile(first)) {
    return {
      name: basename(first).replace(/\.json$/i, ""),
      typed: true,
      transport: program("larkspur", ["serve", userPath(first, cwd), ...args]),
    };
  }
  if (bundled.includes(first.replace(/:.*/, ""))) {
    return {
      name: first,
      typed: args.length > 0 || first.includes(":"),
      transport: program("larkspur", ["serve", first, ...args]),
    };
  }
  if (args.length === 0 && !isProgram(first)) {
    throw new UsageError(
      `"${target}" is no bundled server (${bundled.join(", ")}), no entry of --config, no URL and no program.`,
    );
  }
  return {
    name: nameOf([first, ...args]),
    transport: program(first, args),
  };
}

function namesFile(target: string): boolean {
  return SNAPSHOT.test(target) || VARIANT.test(target);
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
