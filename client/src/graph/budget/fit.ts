// Keeps one result or resource from filling the model's context and the thread.
import { firstTokens } from "@larkspur/host/catalog/tokens";
import type { Context } from "../context.ts";
import { knownCatalog } from "../extra-tools.ts";
import { saveResult } from "../save-result.ts";
import { roomForMessages } from "./room.ts";

/** A result or a resource may take this share of the room for messages, up to this many tokens. */
const BUDGETS = {
  result: { share: 1 / 3, tokens: 12_000 },
  resource: { share: 1 / 2, tokens: 50_000 },
};

/**
 * The text is also limited in characters, since repetitive text packs many into a token and the
 * thread stores them all.
 */
const CHARACTERS_A_TOKEN = 4;

/** A server's text as it may enter the thread: with no secrets, and cut with a note if it is too long. */
export async function fitToBudget(
  given: string,
  kind: keyof typeof BUDGETS,
  context: Context,
): Promise<string> {
  const { host, model, resultsFolder } = context;
  const text = host.redact(given);
  // If there is no room at all, the agent reports that. The call has already run, so its result is
  // still recorded.
  const room = await roomForMessages(context, knownCatalog(context).offered).catch(
    () => context.contextTokens,
  );
  const tokens = Math.min(Math.floor(room * BUDGETS[kind].share), BUDGETS[kind].tokens);
  const most = text.slice(0, tokens * CHARACTERS_A_TOKEN);
  const start = await firstTokens(most, tokens, model.tokenCounter?.text);
  if (start.length === text.length) return text;

  const [kept, whole] = [start, text].map(({ length }) => length.toLocaleString("en"));
  const saved = resultsFolder
    ? ` ${await saveResult("The whole", text, "txt", resultsFolder)}`
    : "";
  const note = `This ${kind} was cut to its first ${kept} of ${whole} characters.${saved}`;
  context.notify("info", note);
  return `${start.toWellFormed()}\n[${note}]`;
}
