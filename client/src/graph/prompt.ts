import { AIMessage, HumanMessage } from "@langchain/core/messages";
import type { Connection } from "@larkspur/host/connections/connection";
import { blockText } from "@larkspur/host/content";
import { listPrompts, type Prompt } from "@larkspur/host/lists";
import { promptArguments } from "@larkspur/host/requests/prompt";
import { splitWords, takeWord } from "@larkspur/host/words";
import { UsageError } from "@larkspur/platform/errors";
import { fitToBudget } from "./budget/fit.ts";
import type { Context } from "./context.ts";
import { askEach, soleOwner, splitCommand } from "./find-server.ts";
import type { ChatState, Update } from "./state.ts";

/** `/prompt`: checks the arguments, and adds the prompt's messages as if they had been typed. */
export async function getPrompt({ line }: ChatState, context: Context): Promise<Update> {
  const { server, prompt, rest } = await findPrompt(line, context);
  const args = promptArguments(prompt, splitWords(rest), "/prompt");
  const result = await server.getPrompt(prompt.name, args, { signal: context.signal });
  if (result.messages.length === 0)
    throw new Error(`${server.name} gave no messages for ${prompt.name}.`);

  const messages = result.messages.map(async ({ role, content: block }, index) => {
    const fields = {
      content: await fitToBudget(blockText(block), "resource", context),
      additional_kwargs: { opensTurn: index === 0 && line },
    };
    return role === "user" ? new HumanMessage(fields) : new AIMessage(fields);
  });
  return { messages: await Promise.all(messages), line: "" };
}

async function findPrompt(
  line: string,
  context: Context,
): Promise<{ server: Connection; prompt: Prompt; rest: string }> {
  const { server, name, rest } = splitCommand(line, context);
  if (!name) throw new UsageError('Usage: /prompt [SERVER] NAME "value"…  /prompts lists them.');

  const readings = [{ among: server ? [server] : context.host.usable, name, rest }];
  // The word that was read as a server's name may instead be a prompt with the same name.
  if (server)
    readings.push({
      among: context.host.usable,
      name: server.name,
      rest: takeWord(takeWord(line)[1])[1],
    });

  for (const reading of readings) {
    const owners = await askEach(reading.among, context, async (each) =>
      (await each.request(listPrompts, { signal: context.signal })).find(
        (p) => p.name === reading.name,
      ),
    );
    const owner = soleOwner(owners, "/prompt", reading.name);
    if (owner) return { server: owner.server, prompt: owner.item, rest: reading.rest };
  }
  const subject = server ? `${server.name} has no` : "No server has a";
  throw new UsageError(`${subject} prompt named ${name}. /prompts lists them.`);
}
