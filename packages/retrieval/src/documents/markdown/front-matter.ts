import { parseDocument } from "yaml";
import * as z from "zod";

interface FrontMatter {
  title?: string;
  /** What the author says that the page is about. */
  keywords: string;
  body: string;
}

type Settings = Record<string, unknown>;

// YAML between `---` lines, or TOML between `+++` lines.
const BLOCK = /^\s*(---|\+\+\+)[ \t]*\n((?:[^\n]*\n){0,1000}?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const SETTING = /^["']?([\p{L}_][\p{L}\p{N}_. -]{0,40}?)["']?[ \t]*[:=](.*)/u;
const NOT_A_SETTING = /^(?:$|[\s#[\]]|- )/;
const SITE_KEY = /^(?:[Tt]itle|layout|permalink|description|tags|aliases)$/;
const PROGRAM_KEY = /^[a-z_][\w.-]*$/;
const SENTENCE = /\S\s+\S+\s+\S|[.!?。]$/;
const MAX_YAML_CHARACTERS = 20_000;

const words = z.union([z.string(), z.array(z.string())]).catch("");
const fields = z.object({
  title: z.string().optional().catch(undefined),
  description: words,
  summary: words,
  keywords: words,
  tags: words,
  aliases: words,
});

export function splitFrontMatter(text: string): FrontMatter {
  const [block, , source = ""] = BLOCK.exec(text) ?? [];
  if (!block) return { keywords: "", body: text };
  const settings = parseYaml(source) ?? parseLines(source);

  if (!settings || (source.trim() && isProse(settings))) {
    // Without a blank line above it, the second rule would make a heading of the prose.
    const last = source.slice(source.lastIndexOf("\n\n") + 1).trim();
    const isHeading = !/[\n:]|[.!。]$/.test(last);
    return { keywords: "", body: isHeading ? text : text.replace(source, () => `${source}\n`) };
  }
  const { title, ...about } = fields.parse({ title: settings.Title, ...settings });
  return { title, keywords: Object.values(about).flat().join(" "), body: text.slice(block.length) };
}

/** Prose between two horizontal rules may happen to be YAML, and a heading is a comment in YAML. */
function isProse(settings: Settings): boolean {
  const entries = Object.entries(settings);
  if (entries.some(([key]) => SITE_KEY.test(key))) return false;
  // People write `Note: Ask first.`, where a program would have `note: true`.
  const isWritten = entries.some(([key]) => !PROGRAM_KEY.test(key));
  return isWritten || entries.every(([, value]) => SENTENCE.test(String(value)));
}

function parseYaml(source: string): Settings | undefined {
  if (source.length > MAX_YAML_CHARACTERS) return undefined;
  try {
    // The failsafe schema keeps `title: 2026` a string.
    const yaml = parseDocument(source, { schema: "failsafe", logLevel: "error" });
    return yaml.errors.length > 0 ? undefined : z.looseObject({}).parse(yaml.toJS());
  } catch {
    return undefined;
  }
}

/** For TOML, and YAML with a slip such as `title: Leave: a guide`. A line of prose rules both out. */
function parseLines(source: string): Settings | undefined {
  const settings: Settings = {};
  for (const line of source.split("\n")) {
    const [, key, value = ""] = SETTING.exec(line) ?? [];
    if (key) settings[key] ??= value.trim().replace(/^(["'])(.*)\1$/, "$2");
    else if (!NOT_A_SETTING.test(line)) return undefined;
  }
  return settings;
}
