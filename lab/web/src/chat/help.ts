// `/help` on the page, which has none of the terminal's keys and nothing to leave.
import { COMMANDS } from "@larkspur/client/commands/commands";
import { columns } from "@larkspur/platform/format";

export function help(): string {
  const rows = Object.entries(COMMANDS)
    .filter(([name]) => name !== "/exit")
    .map(([name, { usage = "", help }]) => [`${name} ${usage}`, help]);
  return `${columns(rows)}\nAnything else goes to the model. Shift-Enter begins a new line, and Stop cancels a turn.`;
}
