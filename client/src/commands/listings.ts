// What `/tools`, `/prompts` and `/resources` show.
import { listPrompts, listResources, listTemplates } from "@larkspur/host/lists";
import { promptUsage } from "@larkspur/host/requests/prompt";
import { signature } from "@larkspur/host/requests/tool";
import { columns, count } from "@larkspur/platform/format";
import { toolsToSend, toolUsageOf } from "../graph/choose-tools.ts";
import { contextSizeOf } from "../graph/context.ts";
import { askEach } from "../graph/find-server.ts";
import type { Chat } from "./chat.ts";

interface Entry {
  server: string;
  usage: string;
  description?: string;
}

export async function showTools(chat: Chat, _rest: string, signal: AbortSignal): Promise<string> {
  await Promise.all(chat.host.usable.map((server) => server.relist(signal)));
  const catalog = await chat.host.catalog(signal);
  const sent = await toolsToSend(chat.thread.chosen, catalog, {
    ...chat,
    contextTokens: contextSizeOf(chat),
  });
  const saving = await toolUsageOf(sent, catalog);
  const entries = sent.map(({ server, name, parameters, description }) => ({
    server,
    usage: signature(name, parameters),
    description,
  }));

  const others = Map.groupBy(
    new Set(catalog.offered).difference(new Set(sent)),
    ({ server }) => server,
  );
  return [
    listing("tools", entries),
    ...[...others].map(
      ([server, tools]) => `Not sent from ${server}: ${tools.map(({ name }) => name).join(", ")}`,
    ),
    ...(saving
      ? [
          `The model is sent ${saving.sent} of ${count(saving.of, "tool")}, and more as the thread needs them. That is ${count(saving.tokens, "token")} a request, which ${saving.savedTokens < 0 ? "costs an extra" : "saves"} ${Math.abs(saving.savedTokens).toLocaleString("en")}.`,
        ]
      : []),
  ].join("\n");
}

export async function showPrompts(chat: Chat, _rest: string, signal: AbortSignal): Promise<string> {
  const lists = await askEach(chat.host.usable, { tell: chat.user.tell, signal }, (server) =>
    server.request(listPrompts, { signal }),
  );
  const entries = lists.flatMap(({ server, item: prompts }) =>
    prompts.map((prompt) => ({ ...prompt, server: server.name, usage: promptUsage(prompt) })),
  );
  return listing("prompts", entries);
}

export async function showResources(
  chat: Chat,
  _rest: string,
  signal: AbortSignal,
): Promise<string> {
  const lists = await askEach(
    chat.host.usable,
    { tell: chat.user.tell, signal },
    async (server) => [
      ...(await server.request(listResources, { signal })).map((listed) => ({
        ...listed,
        usage: listed.uri,
      })),
      ...(await server.request(listTemplates, { signal })).map((listed) => ({
        ...listed,
        usage: listed.uriTemplate,
      })),
    ],
  );
  const entries = lists.flatMap(({ server, item }) =>
    item.map(({ usage, name, description }) => ({
      server: server.name,
      usage,
      description: description ?? name,
    })),
  );
  return listing("resources", entries);
}

function listing(kind: string, entries: Entry[]): string {
  if (entries.length === 0) return `No server offers ${kind}. /servers shows their state.`;
  const rows = entries.flatMap(({ server, usage, description }) => [
    [server, usage],
    ...(description && !usage.endsWith(description)
      ? [["", `  ${firstSentence(description)}`]]
      : []),
  ]);
  return columns(rows);
}

function firstSentence(text: string): string {
  const [sentence = ""] = text
    .slice(0, 1000)
    .trim()
    .replace(/(?<=[\w,])\n *(?=[a-z(])/g, " ")
    .split(/(?<=[.!?])\s|\n/);
  return sentence.length > 120 ? `${sentence.slice(0, 119)}…` : sentence;
}
