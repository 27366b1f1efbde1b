// A variant file renames, rewords and hides the tools of any server.
import { dirname, relative, sep } from "node:path";
import { UsageError } from "@larkspur/platform/errors";
import { userPath } from "@larkspur/platform/folders";
import { isObject, type JsonObject, mapValues } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import {
  type AppliedVariant,
  type Changes,
  layersOf,
  type Rewording,
  type ServerEntry,
} from "../entry.ts";
import type { Tool } from "../lists.ts";
import { secretsIn, secretsOf } from "../secrets.ts";
import { splitWords } from "../words.ts";

export const VARIANT = /\.variant\.json$/i;

export type { Changes };

/** The content of a variant file. */
export interface Variant {
  version: 1;
  target: string;
  /** The folder in which `target` is read and run, if that is not the file's own. */
  cwd?: string;
  /** The config of which `target` is an entry. */
  config?: string;
  tools: Changes;
}

/** The tools as a variant offers them. A change to a tool or argument that is missing does nothing. */
export function applyVariant(tools: Tool[], changes: Changes): Tool[] {
  return tools.flatMap((tool) => {
    const change = ownValue(changes, tool.name);
    if (change === undefined) return tool;
    if (change === false) return [];
    return {
      ...described(tool, change),
      name: change.name ?? tool.name,
      inputSchema: withArguments(tool.inputSchema, change),
    };
  });
}

/**
 * The entry that runs a variant's target with its changes. `own` is what the entry that names the
 * variant adds. The target's filters and lock stay with the target, so that they apply first.
 */
export function variantEntry(
  variant: AppliedVariant,
  own: Partial<ServerEntry> & { name: string },
): ServerEntry {
  const { transport, timeout, bundled, snapshot, secrets = [] } = variant.base;
  const env = own.transport?.type === "stdio" ? own.transport.env : {};
  return {
    ...own,
    transport:
      transport.type === "stdio" ? { ...transport, env: { ...transport.env, ...env } } : transport,
    timeout: own.timeout ?? timeout,
    bundled,
    snapshot,
    secrets: [...(own.secrets ?? []), ...secrets],
    variant,
  };
}

/** The value of a key, which may be a name such as `constructor` that every object inherits. */
export function ownValue<Value>(object: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

function described<Item extends JsonObject>(item: Item, { description }: Rewording): Item {
  if (description === undefined) return item;
  const changed: JsonObject = { ...item, description };
  if (!description) delete changed.description;
  return changed as Item;
}

function withArguments(schema: JsonObject, change: Rewording): JsonObject {
  const { arguments: changes } = change;
  if (!changes) return schema;
  if (isObject(schema.items)) return { ...schema, items: withArguments(schema.items, change) };
  if (!isObject(schema.properties)) return schema;
  const properties = mapValues(propertiesOf(schema), (property, name) => {
    const inner = ownValue(changes, name);
    if (!inner || property === false) return property;
    return withArguments(described(isObject(property) ? property : {}, inner), inner);
  });
  return { ...schema, properties };
}

/**
 * The keys by which a variant file at `savedAt` names a target that the user typed, and that gave
 * `entry`. A config's entry is named with its config, which keeps its secrets. `--env` and `--header`
 * are never included. Throws if the typed text itself holds a secret.
 */
export function variantTarget(
  typed: string,
  entry: ServerEntry,
  savedAt: string,
): Pick<Variant, "target" | "cwd" | "config"> {
  const file = userPath(savedAt);
  const fromFile = (path: string): string =>
    relative(dirname(file), userPath(path)).replaceAll(sep, "/");
  if (layersOf(entry).some(({ variant }) => variant?.file === file))
    throw new UsageError(`${savedAt} would be a variant of itself. Choose another name.`);

  if (entry.configFile) return { target: typed, config: fromFile(entry.configFile) };
  const named = entry.variant?.file ?? entry.snapshot;
  if (named && userPath(typed) === named) return { target: fromFile(typed) };

  const { transport } = entry;
  const isProgram = transport.type === "stdio";
  const secrets = isProgram
    ? [
        ...secretsOf({ name: entry.name, transport: { ...transport, env: {} } }),
        ...splitWords(typed).flatMap(({ text }) => secretsIn("", text)),
      ]
    : secretsIn("url", transport.url);
  if (secrets.some(Boolean))
    throw new UsageError(
      `The target seems to hold a key or a password, which is not written to ${savedAt}. Give it with --env or --header, or make the server an entry of --config.`,
    );
  // Any word of a command may be a path, and `npm start` names none, so the folder is kept instead.
  const usesFolder = isProgram && !(entry.bundled && !/\s/.test(typed.trim()));
  const cwd = usesFolder && fromFile(".");
  return { target: typed, ...(cwd && { cwd }) };
}
