import { UriTemplate } from "@modelcontextprotocol/client";
import type { Connection } from "../connections/connection.ts";
import { listResources, listTemplates } from "../lists.ts";

interface Listed {
  resources?: { uri: string }[];
  templates?: { uriTemplate: string }[];
}

/**
 * Returns a function that finds a URI among a server's resources and templates, in the server's
 * spelling. A trailing slash makes no difference.
 */
export function uriFinder({
  resources = [],
  templates = [],
}: Listed): (uri: string) => string | undefined {
  const uris = new Set(resources.map(({ uri }) => uri));
  const patterns = templates.flatMap(({ uriTemplate }) => {
    try {
      return new UriTemplate(uriTemplate);
    } catch {
      return [];
    }
  });
  return (uri) => {
    const bare = uri.replace(/\/$/, "");
    return (
      [uri, bare, `${bare}/`].find((form) => uris.has(form)) ??
      [bare, uri].find((form) => patterns.some((pattern) => pattern.match(form)))
    );
  };
}

/** The URI as this server spells it, if it lists it. */
export async function listedUri(
  server: Connection,
  uri: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  return uriFinder({ resources: await server.request(listResources, { signal }) })(uri);
}

/** The URI, if one of this server's templates fits it. */
export async function templatedUri(
  server: Connection,
  uri: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  return uriFinder({ templates: await server.request(listTemplates, { signal }) })(uri);
}

/** The URI in the server's spelling if the server knows it, and otherwise as it was typed. */
export async function spelledUri(server: Connection, typed: string): Promise<string> {
  // A failure to list is ignored, because the read that follows will report what is wrong.
  const known = (find: typeof listedUri): Promise<string | undefined> =>
    find(server, typed).catch(() => undefined);
  const listed = await known(listedUri);
  // A second request would start a server that was closed during the first.
  return listed ?? (server.isClosed ? undefined : await known(templatedUri)) ?? typed;
}
