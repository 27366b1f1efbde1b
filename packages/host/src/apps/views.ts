// MCP Apps. A tool may name a view: a page of HTML, kept as a resource, that a host draws beside the
// tool's result.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import { ProtocolError } from "@modelcontextprotocol/client";
import { VIEW_TYPE } from "../capabilities.ts";
import type { Connection } from "../connections/connection.ts";
import { listResources, type Tool } from "../lists.ts";

export type View = {
  uri: string;
  html?: string;
  /** The resource's `_meta.ui`, whose `csp` lists the domains that the view may load from. */
  ui?: JsonObject;
  /** Why no host could draw the view. It then has no `html`. */
  problem?: string;
};

function uiOf(holder: unknown): JsonObject | undefined {
  const meta = isObject(holder) && holder._meta;
  return isObject(meta) && isObject(meta.ui) ? meta.ui : undefined;
}

/** The URI of a tool's view, if it has one. Early Apps give it under a flat key. */
export function viewUriOf(tool: Tool | undefined): string | undefined {
  const uri = uiOf(tool)?.resourceUri ?? Object(tool?._meta)["ui/resourceUri"] ?? undefined;
  return uri === undefined || typeof uri === "string" ? uri : JSON.stringify(uri);
}

/** The views of the tools that a server offers. Throws only if the server gives no answer. */
export function readViews(server: Connection): Promise<View[]> {
  const uris = new Set(server.tools.flatMap((tool) => viewUriOf(tool) ?? []));
  return Promise.all([...uris].map((uri) => readView(server, uri)));
}

export async function readView(server: Connection, uri: string): Promise<View> {
  if (!uri.startsWith("ui://")) return { uri, problem: "its URI does not begin with ui://" };
  try {
    return await viewIn(await server.readResource(uri), server, uri);
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    return { uri, problem: `it can't be read: ${error.message.replace(/\.$/, "")}` };
  }
}

/** The view in a server's answer to `resources/read`. */
export async function viewIn(result: JsonObject, server: Connection, uri: string): Promise<View> {
  const contents = [result.contents].flat().filter(isObject);
  if (contents.length !== 1)
    return { uri, problem: `it has ${contents.length} contents, and must have one` };
  const { mimeType = "not given", text, blob = "" } = contents[0] ?? {};
  if (String(mimeType).replaceAll(" ", "").toLowerCase() !== VIEW_TYPE)
    return { uri, problem: `its MIME type is ${mimeType}, and must be ${VIEW_TYPE}` };
  const html = typeof text === "string" ? text : Buffer.from(String(blob), "base64").toString();
  if (!html.trim()) return { uri, problem: "it is empty" };

  // A server may give `_meta.ui` in its list of resources instead.
  const ui =
    uiOf(contents[0]) ??
    uiOf((await server.request(listResources)).find((each) => each.uri === uri));
  return { uri, html, ...(ui && { ui }) };
}
