// The servers that the page can choose from. It knows each by an id, and never by its command.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { asInExamples, readExamples } from "@larkspur/compare/examples";
import { onScratchData } from "@larkspur/compare/scratch";
import type { ServerEntry } from "@larkspur/host/entry";
import * as z from "zod";
import { fetchServer, filesystemServer } from "./reference-servers.ts";
import type { Registration } from "./registration.ts";

export interface Sources {
  /** The path of `--config`, if any, and the way to read the user's servers as they are now. */
  config?: { file?: string; read: () => Promise<ServerEntry[]> };
  /** Each bundled server's `examples.json`, by the server's name. */
  examples: Record<string, URL>;
  /** The entry for a target, written as on the command line. */
  entryOf: (target: string) => Promise<ServerEntry>;
}

interface Preset {
  label: string;
  ids: string[];
}

export interface Registry {
  servers: Registration[];
  presets: Preset[];
  /** The servers that are switched on at first: `on` in the cost view, and `chat` in a chat. */
  on: string[];
  chat: string[];
  /** The user's own servers, without those that the config disables. */
  own: string[];
  /** Pairs of ids: a default server, and one of its variants. */
  pairs: [string, string][];
}

const THREE = ["filesystem", "research", "fetch"];

const PRESETS: Preset[] = [
  { label: "Files, papers and web", ids: THREE },
  { label: "With the handbook", ids: [...THREE, "handbook"] },
  { label: "Two filesystems", ids: [...THREE, "handbook", "filesystem-2"] },
];

/** The servers that every lab has. */
export async function ownRegistry({ examples, entryOf }: Sources): Promise<Registry> {
  const families = await Promise.all(
    Object.entries(examples).map(([name, file]) => familyOf(name, file, entryOf)),
  );
  const sampleWeather = async (
    id: string,
    target: string,
    shows: string,
  ): Promise<Registration> => ({
    id,
    origin: "bundled",
    shows,
    ...onScratchData({ ...(await entryOf(`${target} --provider sample`)), name: id }),
    note: "Bundled, with sample weather that needs no network.",
    examples: examples.weather,
  });
  return {
    servers: [
      await sampleWeather("weather-sample", "weather", "Sample weather, which needs no network."),
      {
        ...(await sampleWeather(
          "weather-sample:app",
          "weather:app",
          "Draws its forecast as a chart.",
        )),
        variantOf: "weather-sample",
      },
      ...families.flat(),
      filesystemServer("filesystem", { "plan.txt": "Ship on Friday.\n" }),
      filesystemServer("filesystem-2", { "shopping.txt": "Tea, oats and lemons.\n" }),
      fetchServer(),
    ],
    presets: PRESETS,
    on: THREE,
    chat: ["weather-sample", "delivery-log", "notes", "handbook"],
    own: [],
    pairs: families.flatMap(([first, ...variants]) =>
      variants.map(({ id }): [string, string] => [first?.id ?? id, id]),
    ),
  };
}

/** One of the user's own servers. */
export function ownServer(
  id: string,
  entry: ServerEntry,
  origin: "configured" | "added",
): Registration {
  const from = entry.configFile || entry.problem ? "your config" : "the command line";
  const source = origin === "added" ? "Added on this page" : `From ${from}`;
  return {
    id,
    entry,
    origin,
    shows: kindOf(entry),
    note: `${source}. A call acts on your real data.`,
  };
}

/** What kind of server an entry is. Its arguments and its URL's path may hold a key, so they are left out. */
function kindOf({ transport, variant, snapshot, bundled, disabled, problem }: ServerEntry): string {
  if (disabled) return "Disabled in your config.";
  if (problem) return "Its entry has a fault.";
  if (variant) return `A variant of ${variant.base.name}.`;
  if (snapshot) return "A snapshot of a server.";
  if (transport.type !== "stdio") return `At ${URL.parse(transport.url)?.host}.`;
  return bundled ? "A bundled server, on your real data." : `Runs ${basename(transport.command)}.`;
}

/** Puts the user's servers first in the registry, and switches them on in place of ours. */
export function withOwn(ours: Registry, servers: Registration[]): Registry {
  if (servers.length === 0) return ours;
  const own = servers.filter(({ entry }) => !entry.disabled).map(({ id }) => id);
  return {
    ...ours,
    servers: withDistinctNames([...servers, ...ours.servers]),
    presets: [{ label: "Your servers", ids: own }, ...ours.presets],
    on: own,
    chat: own,
    own,
  };
}

const described = z.object({ shows: z.string() });
const familySchema = described.extend({ variants: z.record(z.string(), described) });

/** A bundled server and its variants, started as `larkspur compare` starts them. */
function familyOf(
  name: string,
  examples: URL,
  entryOf: Sources["entryOf"],
): Promise<Registration[]> {
  const { shows, variants } = familySchema.parse(JSON.parse(readFileSync(examples, "utf8")));
  const setUp = readExamples(examples, []);
  const unset = Object.keys(setUp.env).filter((variable) => setUp.env[variable] === "");
  const note =
    unset.length > 0
      ? `Bundled, and started without ${unset.join(" or ")} to show how it fails.`
      : "Bundled, on a scratch copy of its sample data.";

  return Promise.all(
    [undefined, ...Object.keys(variants)].map(async (variant) => {
      const id = variant ? `${name}:${variant}` : name;
      const entry = asInExamples(await entryOf(id), setUp);
      const listing = variant
        ? { shows: variants[variant]?.shows ?? "", variantOf: name }
        : { shows };
      return {
        id,
        origin: "bundled" as const,
        ...listing,
        ...onScratchData(entry),
        note,
        examples,
        variant,
      };
    }),
  );
}

/**
 * Renames servers that share a name, since a report tells them apart by name. The config's come
 * first, so they keep theirs.
 */
function withDistinctNames(servers: Registration[]): Registration[] {
  const taken = new Set<string>();
  return servers.map((server) => {
    let { name } = server.entry;
    while (taken.has(name)) name += "-lab";
    taken.add(name);
    return { ...server, entry: { ...server.entry, name } };
  });
}
