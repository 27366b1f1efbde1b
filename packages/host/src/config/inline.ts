// A config's entries that a program gives as an object, in place of a file.
import { messageOf } from "@larkspur/platform/errors";
import { type ServerEntry, unusableEntry } from "../entry.ts";
import type { Config } from "./config.ts";
import { countsSeconds, isDisabled } from "./dialects.ts";
import { resolveEntry } from "./resolve.ts";
import type { Scope } from "./variables.ts";

/** Reads entries as `readConfig` does, but expands no variable. */
export async function readInline(written: Record<string, unknown>): Promise<Config> {
  const config: Config = { names: Object.keys(written), entries: [], problems: [] };
  const inSeconds = countsSeconds("", Object.values(written));
  const folder = process.cwd();

  for (const [name, raw] of Object.entries(written)) {
    const disabled = isDisabled(raw);
    const scope: Scope = { literal: true, env: {}, workspace: folder, root: folder, secrets: [] };
    try {
      if (!name.trim()) throw new Error("it needs a name");
      const entry = await resolveEntry(name, raw, scope, { inSeconds });
      config.entries.push({ ...entry, disabled });
    } catch (error) {
      const message = `The server "${name}" can't be used: ${messageOf(error).replace(/\.$/, "")}.`;
      if (disabled) config.entries.push({ ...unusableEntry(name, message), disabled });
      else config.problems.push({ name, message });
    }
  }
  return config;
}

/** An entry from a program may stand for one of many users, so it uses no stored sign-in. */
export function withPrivateSignIn(entry: ServerEntry): ServerEntry {
  const { transport } = entry;
  if (transport.type === "stdio") return entry;
  const oauth = { ...transport.oauth, privateSecrets: new Set<string>() };
  return { ...entry, transport: { ...transport, oauth } };
}
