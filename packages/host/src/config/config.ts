import { basename, dirname, resolve } from "node:path";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type Env, expandHome, userPath } from "@larkspur/platform/folders";
import { isObject } from "@larkspur/platform/json";
import { type JsonFile, readJsonFile } from "@larkspur/platform/json-file";
import { type ServerEntry, unusableEntry } from "../entry.ts";
import { lockFileFor, pinnedFor, readLock } from "../lock/file.ts";
import { countsSeconds, inputsOf, isDisabled, type ServerList, serverLists } from "./dialects.ts";
import { EntryError, resolveEntry } from "./resolve.ts";
import { refuseOutside } from "./sealed.ts";
import { type AskInput, inputReader, variablesIn } from "./variables.ts";

export interface ConfigOptions {
  env: Env;
  /**
   * The names of the wanted entries. If the file has any of them, only those are read, and they are
   * on even if marked disabled.
   */
  select?: string[];
  /** Asks the user for a `${input:…}`, where there is a user to ask. */
  ask?: AskInput;
  /**
   * Called with the names of the variables that are about to be read, so that the caller can add
   * them to `env`.
   */
  beforeReading?: (names: string[]) => Promise<void>;
  /** The config is someone else's, such as a student's, so it may name no file outside its folder. */
  sealed?: boolean;
}

export interface Config {
  /** Every name in the file, whether or not its entry was read. */
  names: string[];
  entries: ServerEntry[];
  /** The entries that can't be used, and why. They do not stop the others. */
  problems: { name: string; message: string }[];
}

/** Reads the config file of any common MCP host, and the lock beside it. Neither is ever changed. */
export async function readConfig(
  path: string,
  { env, select, ask, beforeReading, sealed }: ConfigOptions,
): Promise<Config> {
  const file = expandHome(path);
  if (sealed) refuseOutside(workspaceFolder(file), file);
  const all = await writtenEntries(file, { sealed });
  const lock = await readLock(lockFileFor(file));
  const inputFor = inputReader(
    [...new Set(all.map(({ json }) => json.value))].flatMap(inputsOf),
    env,
  );
  const inSeconds = countsSeconds(
    resolve(file),
    all.map(({ raw }) => raw),
  );
  const config: Config = { names: all.map(({ name }) => name), entries: [], problems: [] };
  const selected = all.filter(({ name }) => select?.includes(name));
  const wanted = selected.length > 0 ? selected : all;
  await beforeReading?.(wanted.flatMap(({ raw }) => variablesIn(raw)));

  for (const { name, raw, path: listPath, json, folder, isRepeated } of wanted) {
    const disabled = selected.length === 0 && isDisabled(raw);
    const secrets: string[] = [];
    const input = (id: string): Promise<string> =>
      inputFor(id, secrets, disabled ? undefined : ask);
    try {
      if (isRepeated) throw new Error("two entries have that name. Rename or remove one");
      const root = workspaceFolder(file);
      const scope = { env, workspace: folder ?? root, root, input, secrets, sealed };
      const pinned = lock && pinnedFor(lock, file, name);
      config.entries.push({
        ...(await resolveEntry(name, raw, scope, { inSeconds })),
        disabled,
        configFile: path,
        pins: pinned?.tools,
        pinnedCapabilities: pinned?.capabilities,
        pinnedInstructions: pinned?.instructions,
        pinnedPrompts: pinned?.prompts,
        pinnedViews: pinned?.views,
        isUnlocked: pinned && pinned.config !== basename(file),
      });
    } catch (error) {
      const place = json.locate([
        ...listPath,
        name,
        ...(error instanceof EntryError ? error.path : []),
      ]);
      const message = `${place}: the server "${name}" can't be used: ${messageOf(error).replace(/\.$/, "")}.`;
      if (disabled) config.entries.push({ ...unusableEntry(name, message), disabled });
      else config.problems.push({ name, message });
    }
  }
  return config;
}

interface WrittenEntry extends Omit<ServerList, "servers"> {
  name: string;
  raw: unknown;
  json: JsonFile;
  isRepeated: boolean;
}

async function writtenEntries(
  file: string,
  { follow = true, sealed = false },
): Promise<WrittenEntry[]> {
  const json = await readJsonFile(file);
  // A plugin's manifest may name the files that list its servers, or leave them to its `.mcp.json`.
  const named =
    isObject(json.value) &&
    (json.value.mcpServers ?? (basename(file) === "plugin.json" && ".mcp.json"));
  const files = [named].flat().filter((each) => typeof each === "string");
  if (follow && files.length > 0) {
    const root = workspaceFolder(file);
    const paths = files.map((each) => userPath(each, root));
    if (sealed) for (const path of paths) refuseOutside(root, path);
    const others = paths.map((path) => writtenEntries(path, { follow: false }));
    return (await Promise.all(others)).flat();
  }

  const lists = serverLists(json.value, process.cwd());
  if (lists.length === 0) {
    const elsewhere =
      isObject(json.value) && json.value.projects
        ? `, or under "projects" for ${process.cwd()}`
        : "";
    throw new UsageError(
      `${file} lists no servers: it needs an "mcpServers" or a "servers" object at its top${elsewhere}.`,
    );
  }
  // An entry for the current project folder replaces a general entry of the same name.
  const local = lists.find(({ folder }) => folder)?.servers ?? {};
  return lists.flatMap(({ servers, ...list }) => {
    const repeated = new Set(json.repeatedKeys(list.path));
    return Object.entries(servers)
      .filter(([name]) => list.folder || !Object.hasOwn(local, name))
      .map(([name, raw]) => ({ ...list, name, raw, json, isRepeated: repeated.has(name) }));
  });
}

/** Where a config's relative paths start. Editors and plugins keep the file one folder down. */
export function workspaceFolder(file: string): string {
  const folder = dirname(resolve(file));
  return /^\.(vscode|cursor|gemini|roo|\w+-plugin)$/.test(basename(folder))
    ? dirname(folder)
    : folder;
}
