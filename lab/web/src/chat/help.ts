// The page's `/help`, which leaves out `/exit` and the terminal's keys.
import { COMMANDS } from "@larkspur/client/commands/commands";
import { columns } from "@larkspur/platform/format";

export function help(): string {
  const rows = Object.entries(COMMANDS)
    .filter(([name]) => name !== "/exit")
    .map(([name, { usage = "", help }]) => [`${name} ${usage}`, help]);
  return `${columns(rows)}\nAnything else goes to the model, with any files that you attach. Shift-Enter begins a new line, and Stop cancels a turn.`;
}
