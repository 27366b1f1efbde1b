// A survey is all that one server says about itself: its identity, instructions and lists. No tool
// is called.

import { readViews, type View } from "@larkspur/host/apps/views";
import type { Connection } from "@larkspur/host/connections/connection";
import type { ServerEntry } from "@larkspur/host/entry";
import {
  listPrompts,
  listResources,
  listTemplates,
  type Prompt,
  type Tool,
} from "@larkspur/host/lists";
import { type Redact, redacted } from "@larkspur/host/secrets";
import { isExcluded } from "@larkspur/host/variant/offer";
import { messageOf } from "@larkspur/platform/errors";
import { mapValues } from "@larkspur/platform/json";

export interface Survey {
  name: string;
  /** Why the server did not start. Its lists are then empty. */
  error?: string;
  /** The name and version that the server reports. */
  identity?: string;
  protocol?: string;
  /** The capabilities that the server declares. A snapshot of format 1 has none recorded. */
  capabilities?: Record<string, unknown>;
  instructions?: string;
  /**
   * The tools that the config's filters and the lock allow. `serverOffer` says which of them a
   * model is offered.
   */
  tools: Tool[];
  withheld: string[];
  /** The names of the tools that the config's filters leave out. */
  excluded: string[];
  /**
   * Warnings about the tool list, the filters or the lock, including each difference from the lock.
   */
  warnings: string[];
  resources: { uri: string; description?: string }[];
  templates: { uriTemplate: string; description?: string }[];
  prompts: Prompt[];
  /** The views of the tools' Apps. A snapshot of format 1 has none recorded. */
  views?: View[];
  /** Why the resources, templates, prompts or views could not be listed. */
  listErrors: string[];
  /** The first text on the server's stdout that was not an MCP message. */
  noise?: string;
  /** The server's command line, which may hold secrets and is never shown. */
  command: string[];
}

export function emptySurvey({ name, transport }: ServerEntry): Survey {
  const command = transport.type === "stdio" ? [transport.command, ...transport.args] : [];
  const lists = {
    tools: [],
    withheld: [],
    excluded: [],
    warnings: [],
    resources: [],
    templates: [],
    prompts: [],
  };
  return { name, command, ...lists, listErrors: [] };
}

/** Starts the server unless it is running, and throws if it does not start. */
export async function survey(server: Connection): Promise<Survey> {
  await server.start();
  await server.refresh();
  const about = await server.request(async (client) => {
    const { name, version } = client.getServerVersion() ?? {};
    return {
      identity: name && `${name} ${version ?? ""}`.trimEnd(),
      protocol: client.getNegotiatedProtocolVersion(),
      capabilities: { ...client.getServerCapabilities() },
      instructions: server.instructions || undefined,
    };
  });

  const listErrors: string[] = [];
  const orNone = <Item>(kind: string, list: Promise<Item[]>): Promise<Item[]> =>
    list.catch((error) => {
      listErrors.push(`Its ${kind} could not be listed: ${messageOf(error)}`);
      return [];
    });
  const [resources, templates, prompts, views] = await Promise.all([
    orNone("resources", server.request(listResources)),
    orNone("resource templates", server.request(listTemplates)),
    orNone("prompts", server.request(listPrompts)),
    orNone("views", readViews(server)),
  ]);

  return {
    ...emptySurvey(server.entry),
    ...about,
    tools: server.tools,
    withheld: [...server.withheld.values()],
    excluded: [...server.withheld.keys()].filter((name) => isExcluded(name, server.entry)),
    warnings: server.warnings,
    resources,
    templates,
    prompts,
    views,
    listErrors,
    noise: server.noise,
  };
}

/**
 * Removes the secrets from a survey. Names are left alone, so that a secret which is also a word
 * does not rename a tool or a prompt.
 */
export function withoutSecrets(found: Survey, redact: Redact): Survey {
  const named = <Item extends { name: string }>(item: Item): Item => ({
    ...redacted(item, redact),
    name: item.name,
  });
  const { name, excluded, tools, prompts, ...rest } = found;
  return {
    ...(mapValues(rest, (value) => value && redacted(value, redact)) as typeof rest),
    name,
    excluded,
    tools: tools.map(named),
    prompts: prompts.map(named),
  };
}
