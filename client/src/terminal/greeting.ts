import type { Host } from "@larkspur/host/host";
import type { Env } from "@larkspur/platform/folders";
import { count } from "@larkspur/platform/format";
import { turnsOf } from "../messages.ts";
import { providersWithKeys } from "../models/service.ts";
import type { SessionOptions } from "../session.ts";
import { suggestionsOf } from "../suggestions.ts";

/**
 * Commands that work with any server. They are suggested when the servers have fewer than three
 * suggestions.
 */
const COMMANDS = ["/tools", "/resources", "/prompts"];

export function greeting({ thread, host, model, user }: SessionOptions, env: Env): string {
  const turns = turnsOf(thread.messages).length;
  const names = host.all.map(({ name, entry }) => (entry.disabled ? `${name} (off)` : name));
  const invitation = [
    "Ask anything, or type /help. For example:",
    ...suggestions(host).map((line) => `  ${line}`),
  ];
  return [
    `Model    ${model.label}`,
    ...providersWithKeys(env)
      .filter(({ provider }) => !model.label?.startsWith(`${provider}:`))
      .map(
        ({ provider, variable }) =>
          `         ${variable} is set, so --model ${provider}:NAME works too.`,
      ),
    `Servers  ${names.join(", ") || "none"}`,
    `Thread   ${thread.name} (${turns > 0 ? `${count(turns, "turn")} so far` : "new"})`,
    ...(user.present ? invitation : []),
  ].join("\n");
}

/** Three lines to try. */
function suggestions(host: Host): string[] {
  const entries = host.all
    .filter((server) => ["on", "starting"].includes(host.stateOf(server)))
    .map(({ entry }) => entry);
  return [...suggestionsOf(entries), ...COMMANDS].slice(0, 3);
}
