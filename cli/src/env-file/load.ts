// The `.env` file in the working folder. It may have come with someone else's project, so it counts
// only once the user has agreed to its values, and it can set only our documented variables.
import { statSync } from "node:fs";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import type { Env } from "@larkspur/platform/folders";
import { BUNDLED } from "./bundled.ts";

/** By provider, the variables that say where its service is and which key it takes. */
const PROVIDERS = new Map([
  ["openai", ["OPENAI_API_KEY", "OPENAI_BASE_URL"]],
  ["anthropic", ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"]],
  ["gemini", ["GEMINI_API_KEY", "GEMINI_BASE_URL"]],
  ["ollama", ["OLLAMA_HOST"]],
]);

export const MODEL_VARIABLES = [
  "LARKSPUR_MODEL",
  "OPENAI_MODEL",
  ...[...PROVIDERS.values()].flat(),
];

/** Every variable that a `.env` can set. */
export const SETTABLE = [
  ...new Set(["LARKSPUR_HOME", ...MODEL_VARIABLES, ...Object.values(BUNDLED).flat()]),
].filter((name) => name !== "LARKSPUR_ADDONS");

/** What is sent to the address in each variable. The providers' libraries read some of these themselves. */
const KEYS_FOR = {
  OPENAI_BASE_URL: [
    "OPENAI_API_KEY",
    "OPENAI_ADMIN_KEY",
    "OPENAI_CUSTOM_HEADERS",
    "OPENAI_ORG_ID",
    "OPENAI_PROJECT_ID",
  ],
  ANTHROPIC_BASE_URL: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS"],
  GEMINI_BASE_URL: ["GEMINI_API_KEY"],
  OPENWEATHERMAP_URL: ["OPENWEATHERMAP_API_KEY"],
};

/** The variables that choose and reach the model, given the value of `--model`. */
export function modelVariables(spec: string | undefined): string[] {
  const chosen = (spec || process.env.LARKSPUR_MODEL)?.trim();
  if (!chosen) return ["LARKSPUR_MODEL", ...modelVariables("openai")];
  const [provider = "", name] = chosen.split(":");
  const variables = PROVIDERS.get(provider) ?? [];
  return provider === "openai" && !name ? [...variables, "OPENAI_MODEL"] : variables;
}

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
  // Python projects often have a folder of this name.
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) {
    const lacking = needed.filter((name) => SETTABLE.includes(name) && !env[name]);
    const values = await valuesIn(file).catch((error): Record<string, string> => {
      if (lacking.length === 0) return {};
      throw new UsageError(`${messageOf(error)} LARKSPUR_DOTENV=off ignores the file.`);
    });
    const unset = Object.keys(values).filter((name) => !env[name]);
    if (unset.length === 0) return;

    let isAgreed = env.LARKSPUR_DOTENV === "on";
    if (!isAgreed) {
      const { Agreement } = await import("./env-agreement.ts");
      const agreement = new Agreement(file, values, env);
      isAgreed = agreement.isRecorded();
      if (!isAgreed) {
        const used = unset.filter((name) => lacking.includes(name));
        if (used.length === 0) return;
        const { askAboutEnvFile } = await import("./env-question.ts");
        isAgreed = await askAboutEnvFile(agreement, used, mayAsk);
      }
    }
    if (isAgreed) await addTo(env, values, file);
  }
  // The matter is settled, so neither a later step nor a program that inherits `env` asks again.
  env.LARKSPUR_DOTENV = "off";
}

async function valuesIn(file: string): Promise<Record<string, string>> {
  const saved = await (await import("@larkspur/platform/env-file")).readEnvFile(file);
  return Object.fromEntries(SETTABLE.flatMap((name) => (saved[name] ? [[name, saved[name]]] : [])));
}

/** The real environment wins. Agreeing to a file gives it neither the user's own keys nor programs to run. */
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
