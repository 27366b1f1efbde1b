// The servers that the page can choose from. It knows each by an id, and never by its command.
import { readFileSync } from "node:fs";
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
  /** The entry for a bundled server, written as on the command line. */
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
  /** Pairs of ids: a default server, and one of its variants. */
  pairs: [string, string][];
}

const THREE = ["filesystem", "research", "fetch"];

const PRESETS: Preset[] = [
  { label: "The lesson's three", ids: THREE },
  { label: "Plus the handbook", ids: [...THREE, "handbook"] },
  { label: "Two filesystems", ids: [...THREE, "handbook", "filesystem-2"] },
];

/** The servers that every lab has. */
export async function ownRegistry({ examples, entryOf }: Sources): Promise<Registry> {
  const families = await Promise.all(
    Object.entries(examples).map(([name, file]) => familyOf(name, file, entryOf)),
  );
  const sampleWeather = async (id: string, target: string): Promise<Registration> => ({
    id,
    ...onScratchData({ ...(await entryOf(`${target} --provider sample`)), name: id }),
    note: "Bundled, with sample weather that needs no network.",
    examples: examples.weather,
  });
  return {
    servers: [
      filesystemServer("filesystem", { "plan.txt": "Ship on Friday.\n" }),
      filesystemServer("filesystem-2", { "shopping.txt": "Tea, oats and lemons.\n" }),
      fetchServer(),
      await sampleWeather("weather-sample", "weather"),
      await sampleWeather("weather-sample:app", "weather:app"),
      ...families.flat(),
    ],
    presets: PRESETS,
    on: THREE,
    chat: ["weather-sample", "delivery-log", "notes", "handbook"],
    pairs: families.flatMap(([first, ...variants]) =>
      variants.map(({ id }): [string, string] => [first?.id ?? id, id]),
    ),
  };
}

/**
 * Adds the config's servers to the registry. `ids` remembers the id of every name that the config
 * has had, so that an edit changes no id.
 */
export function withConfig(
  ours: Registry,
  configured: ServerEntry[],
  ids: Map<string, string>,
): Registry {
  if (configured.length === 0) return ours;
  const own = configured.map((entry) => {
    const id = ids.get(entry.name) ?? `config-${ids.size + 1}`;
    ids.set(entry.name, id);
    const from = entry.configFile || entry.problem ? "your config" : "the command line";
    return { id, entry, note: `From ${from}. A call acts on your real data.` };
  });
  const on = own.filter(({ entry }) => !entry.disabled).map(({ id }) => id);
  return {
    ...ours,
    servers: withDistinctNames([...own, ...ours.servers]),
    presets: [{ label: "Your config", ids: on }, ...ours.presets],
    on,
    chat: on,
  };
}

const variantsSchema = z.object({ variants: z.record(z.string(), z.unknown()) });

/** A bundled server and its variants, started as `larkspur compare` starts them. */
function familyOf(
  name: string,
  examples: URL,
  entryOf: Sources["entryOf"],
): Promise<Registration[]> {
  const { variants } = variantsSchema.parse(JSON.parse(readFileSync(examples, "utf8")));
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
      return { id, ...onScratchData(entry), note, examples, variant };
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
