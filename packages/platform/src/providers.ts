// The hosted model services. The client connects by this table, the host hides each one's key by it,
// and a `.env` file may set their variables because of it.

/** Each provider's usual address. NAME_BASE_URL replaces it, and NAME_API_KEY gives the key. */
export const HOSTED = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com",
  gemini: "https://generativelanguage.googleapis.com/v1beta/openai",
};

export type Hosted = keyof typeof HOSTED;

export const HOSTED_NAMES = Object.keys(HOSTED) as Hosted[];

export function variableOf(provider: string, setting: "API_KEY" | "BASE_URL"): string {
  return `${provider.toUpperCase()}_${setting}`;
}
