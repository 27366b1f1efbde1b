// The variables that a `.env` file may set.
import { HOSTED_NAMES, type Hosted, variableOf } from "@larkspur/platform/providers";
import { BUNDLED } from "../bundled.ts";

/** By provider, the variables that say where its service is and which key it takes. */
const PROVIDERS = new Map<string, string[]>([
  ...HOSTED_NAMES.map((name): [string, string[]] => [
    name,
    [variableOf(name, "API_KEY"), variableOf(name, "BASE_URL")],
  ]),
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

/** The credentials besides its key that a provider's library reads by itself. */
const OTHER_CREDENTIALS: Partial<Record<Hosted, string[]>> = {
  openai: ["OPENAI_ADMIN_KEY", "OPENAI_CUSTOM_HEADERS", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"],
  anthropic: ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS"],
};

/** For each address variable, the credentials that are sent there. */
export const KEYS_FOR: Record<string, string[]> = {
  ...Object.fromEntries(
    HOSTED_NAMES.map((name) => [
      variableOf(name, "BASE_URL"),
      [variableOf(name, "API_KEY"), ...(OTHER_CREDENTIALS[name] ?? [])],
    ]),
  ),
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
