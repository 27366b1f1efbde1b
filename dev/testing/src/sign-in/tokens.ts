import { onTestFinished } from "vitest";
import { type RunningIssuer, startIssuer } from "./issuer.ts";

const CLIENT = { client_id: "test", client_secret: "secret" };

/** Starts the practice issuer until the test ends. `tokenFor` asks it for a token, as a service would. */
export async function issuerOfTokens(): Promise<
  RunningIssuer & { tokenFor: (resource: string, scope?: string) => Promise<string> }
> {
  const issuer = await startIssuer({
    clients: [
      { ...CLIENT, grant_types: ["client_credentials"], redirect_uris: [], response_types: [] },
    ],
  });
  onTestFinished(issuer.close);

  const tokenFor = async (resource: string, scope = "mcp:read"): Promise<string> => {
    const response = await fetch(`${issuer.url}/token`, {
      method: "POST",
      headers: { authorization: `Basic ${btoa(`${CLIENT.client_id}:${CLIENT.client_secret}`)}` },
      body: new URLSearchParams({ grant_type: "client_credentials", resource, scope }),
    });
    if (!response.ok) throw new Error(await response.text());
    return ((await response.json()) as { access_token: string }).access_token;
  };
  return { ...issuer, tokenFor };
}
