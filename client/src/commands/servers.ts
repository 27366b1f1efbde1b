// `/servers`, `/restart` and `/call`.

import type { Catalog, OfferedTool } from "@larkspur/host/catalog/catalog";
import type { ServerOffer } from "@larkspur/host/catalog/offer";
import type { Connection } from "@larkspur/host/connections/connection";
import { resultText } from "@larkspur/host/content";
import { progressReporter } from "@larkspur/host/requests/progress";
import { toolArguments } from "@larkspur/host/requests/tool";
import { takeWord } from "@larkspur/host/words";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { columns, count } from "@larkspur/platform/format";
import type { Chat } from "./chat.ts";

export async function servers(chat: Chat, rest: string, signal: AbortSignal): Promise<string> {
  const [action, typed] = takeWord(rest);
  if (action) {
    const server = chat.host.named(typed) ?? chat.host.named(takeWord(typed)[0]?.text ?? "");
    if (!server || !["on", "off"].includes(action.text)) {
      const names = chat.host.all.map(({ name }) => name).join(", ");
      throw new UsageError(`Usage: /servers [on|off NAME]  The names are: ${names}`);
    }
    await (action.text === "on" ? chat.host.switchOn(server, signal) : chat.host.switchOff(server));
  }

  await chat.host.catalog(signal);
  const rows = chat.host.all.map(async (server) => {
    const state = chat.host.stateOf(server);
    return [
      server.name,
      state,
      ...(state === "on" ? await describeTools(server, chat.host.offeredBy(server)) : []),
    ];
  });
  return columns(await Promise.all(rows)) || "There are no servers.";
}

/** `/restart`. With no name, it restarts each server that is not off, and goes on if one fails. */
export async function restart(chat: Chat, rest: string, signal: AbortSignal): Promise<string> {
  const { host, user } = chat;
  const named = host.named(rest) ?? host.named(takeWord(rest)[0]?.text ?? "");
  if (rest && !named)
    throw new UsageError(
      `Usage: /restart [SERVER]  The names are: ${host.all.map(({ name }) => name).join(", ")}`,
    );
  if (named) await host.restart(named, signal);
  else {
    const restarts = host.all
      .filter((server) => host.stateOf(server) !== "off")
      .map((server) => host.restart(server, signal));
    for (const outcome of await Promise.allSettled(restarts))
      if (outcome.status === "rejected")
        user.tell({ type: "error", text: messageOf(outcome.reason) });
  }
  return servers(chat, "", signal);
}

/** The count and the cost are those of `inspect`: they cover only what a model is sent. */
async function describeTools({ withheld }: Connection, offer: ServerOffer): Promise<string[]> {
  const { tokens } = await offer.cost();
  const cost = tokens > 0 ? `${count(tokens, "token")} a request` : "";
  const others = [
    withheld.size > 0 && `${withheld.size} withheld`,
    offer.notOffered.length > 0 && `${offer.notOffered.length} not offered`,
  ];
  return [count(offer.tools.length, "tool"), cost, others.filter(Boolean).join(", ")];
}

/** A person may also call a tool that is only for an App, by its own name or as `SERVER__NAME`. */
function toolNamed(typed: string, { routes, appOnly }: Catalog): OfferedTool | undefined {
  if (routes.has(typed)) return routes.get(typed);
  const fullName = ({ server, name }: OfferedTool): string => `${server}__${name}`;
  const found = appOnly.filter((tool) => [tool.name, fullName(tool)].includes(typed));
  if (found.length > 1)
    throw new UsageError(
      `Several servers have ${typed}. Call ${found.map(fullName).join(" or ")}.`,
    );
  return found[0];
}

export async function call(
  { host, user }: Chat,
  typed: string,
  signal: AbortSignal,
): Promise<string> {
  const [name, rest] = takeWord(typed);
  if (!name) throw new UsageError("Usage: /call TOOL key=value…  /tools lists them.");
  const offered = toolNamed(name.text, await host.catalog(signal));
  const server = offered && host.named(offered.server);
  if (!server) throw new UsageError(`There is no tool named ${name.text}. /tools lists them.`);

  const onprogress = progressReporter(offered.name, host.redact, (text) =>
    user.tell({ type: "notice", level: "info", text, tool: offered.name }),
  );
  const args = toolArguments(rest, offered.parameters);
  const result = await host
    .call(server.name, offered.tool.name, args, { signal, onprogress })
    .finally(onprogress.stop);
  if (result.isError) throw new Error(resultText(result).replace(/^Error: /, ""));
  return resultText(result);
}
