// The `.env` file in the working folder. It may have come with someone else's project, so it counts
// only once the user has agreed to its values, and it can set only our documented variables.
import { statSync } from "node:fs";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { KEYS_FOR, SETTABLE } from "./variables.ts";

interface EnvFileOptions {
  file?: string;
  env?: Env;
  /** False where stdin belongs to an MCP host. */
  mayAsk?: boolean;
}

/**
 * Call this before reading the variables in `needed`. It adds the file's variables to the environment,
 * if the user has agreed to them. If not, it asks or stops, but only when the file would set one that is needed.
 */
export async function loadEnvFile(
  needed: string[],
  { file = ".env", env = process.env, mayAsk = true }: EnvFileOptions = {},
): Promise<void> {
  if (env.LARKSPUR_DOTENV === "off") return;
  // `.env` may be a folder: Python's virtual environments often have that name.
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) {
    const lacking = needed.filter((name) => SETTABLE.includes(name) && !env[name]);
    const values = await valuesIn(file).catch(async (error): Promise<Record<string, string>> => {
      if (lacking.length === 0) return {};
      const isNeeded = await (await import("./scan.ts")).assignsAny(file, lacking).catch(() => {
        console.error(`Warning: ${messageOf(error)} Going on without it.`);
        env.LARKSPUR_DOTENV = "off";
        return false;
      });
      if (!isNeeded) return {};
      throw new UsageError(`${messageOf(error)} LARKSPUR_DOTENV=off ignores the file.`);
    });
    const unset = Object.keys(values).filter((name) => !env[name]);
    if (unset.length === 0) return;

    let isAgreed = env.LARKSPUR_DOTENV === "on";
    if (!isAgreed) {
      const { Agreement } = await import("./agreement.ts");
      const agreement = new Agreement(file, values, env);
      isAgreed = agreement.isRecorded();
      if (!isAgreed) {
        const used = unset.filter((name) => lacking.includes(name));
        if (used.length === 0) return;
        const { askAboutEnvFile } = await import("./question.ts");
        isAgreed = await askAboutEnvFile(agreement, used, mayAsk);
      }
    }
    if (isAgreed) await addTo(env, values, file);
  }
  // The file has been used or declined, so neither a later step nor a program that inherits `env` asks again.
  env.LARKSPUR_DOTENV = "off";
}

async function valuesIn(file: string): Promise<Record<string, string>> {
  const saved = await (await import("@larkspur/platform/env-file")).readEnvFile(file);
  return Object.fromEntries(SETTABLE.flatMap((name) => (saved[name] ? [[name, saved[name]]] : [])));
}

/** Adds the file's values where `env` has none. An address from the file never gets a key from `env`. */
async function addTo(env: Env, values: Record<string, string>, file: string): Promise<void> {
  for (const [url, keys] of Object.entries(KEYS_FOR)) {
    if (!values[url] || env[url]) continue;
    for (const key of keys.filter((name) => env[name])) {
      (await import("@larkspur/host/secrets")).hideSecrets([env[key]?.trim()]);
      delete env[key];
      console.error(
        `Warning: ${url} comes from ${file}, so the ${key} of your environment is not used. Set both in one place.`,
      );
    }
  }
  // Add-ons are programs, so the file must not choose where they are loaded from.
  if (values.LARKSPUR_HOME && !env.LARKSPUR_HOME) {
    env.LARKSPUR_ADDONS = (await import("@larkspur/downloads/addon")).addonsHome(env);
  }
  for (const [name, value] of Object.entries(values)) env[name] ||= value;
}
