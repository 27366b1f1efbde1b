import type { Servers } from "../connections/servers.ts";
import { count } from "../terminal/columns.ts";
import { turnsOf } from "../threads/message.ts";
import type { Chat } from "./chat.ts";

/** These work with any server, and make up the three where the servers suggest too few. */
const COMMANDS = ["/tools", "/resources", "/prompts"];

export function greeting({ thread, servers, model, user }: Chat): string {
  const turns = turnsOf(thread.messages).length;
  const names = servers.all.map(({ name, entry }) => (entry.disabled ? `${name} (off)` : name));
  const invitation = [
    "Ask anything, or type /help. For example:",
    ...suggestions(servers).map((line) => `  ${line}`),
  ];
  return [
    `Model    ${model.label}`,
    `Servers  ${names.join(", ") || "none"}`,
    `Thread   ${thread.name} (${turns > 0 ? `${count(turns, "turn")} so far` : "new"})`,
    ...(user.present ? invitation : []),
  ].join("\n");
}

/** Each server's first line comes before any server's second. */
function suggestions(servers: Servers): string[] {
  const lists = servers.all
    .filter((server) => ["on", "starting"].includes(servers.stateOf(server)))
    .map(({ entry }) => entry.suggestions ?? []);
  const inTurn = [0, 1, 2].flatMap((index) => lists.flatMap((lines) => lines[index] ?? []));
  return [...new Set([...inTurn, ...COMMANDS])].slice(0, 3);
}
