// The text of the system message.
import type { Context } from "./context.ts";

export const INSTRUCTIONS =
  "You are a helpful assistant. When you are given tools, use one if it can answer better than you " +
  "can, and base your answer on its result. If it fails, say so; never make up a result.";

/** The servers' instructions share an eighth of the context, at four characters a token. */
const CHARACTERS_A_CONTEXT_TOKEN = 4 / 8;

/** Each server's instructions, under its name, and then the user's own, which have the last word. */
export function addedInstructions(
  inThread: string[],
  { host, system, contextTokens }: Context,
): { added: string[]; cut: string } {
  const servers = host.usable.filter(({ instructions }) => instructions);
  const most = Math.floor((contextTokens * CHARACTERS_A_CONTEXT_TOKEN) / servers.length);
  const quoted = servers.map(
    ({ name, instructions }) =>
      `The server ${name} gives these instructions for its tools:\n${instructions.slice(0, most).toWellFormed()}`,
  );
  const long = servers
    .filter(({ instructions }) => instructions.length > most)
    .map(({ name }) => name);
  return {
    added: [...quoted, ...(system ? [host.redact(system)] : []), ...inThread],
    cut:
      long.length > 0
        ? `The instructions of ${long.join(" and ")} were cut to ${most} characters to fit the model's context.`
        : "",
  };
}
