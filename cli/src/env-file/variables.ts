// The variables that a `.env` file may set.
import { BUNDLED } from "../bundled.ts";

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

/** For each address variable, the credentials that are sent there. The providers' libraries read some of them. */
export const KEYS_FOR = {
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
