// The routes that add and remove a server of the user's own. A command runs only after a yes in the
// lab's terminal, so that the page's token alone can't run a program.
import { isValidHeader, type Program, type ServerEntry } from "@larkspur/host/entry";
import { secretsIn } from "@larkspur/host/secrets";
import { VARIANT } from "@larkspur/host/variant";
import { splitWords } from "@larkspur/host/words";
import { UsageError } from "@larkspur/platform/errors";
import type { Hono } from "hono";
import * as z from "zod";
import type { Lab } from "./lab.ts";
import type { Sources } from "./registry.ts";
import { routesOn, serverIn } from "./route.ts";

export interface Adding extends Pick<Sources, "entryOf"> {
  /** Asks the user whether to run a program. It is left out if there is no terminal. */
  confirm?: (program: Program, signal: AbortSignal) => Promise<boolean>;
}

export interface AddReplies {
  /** The new server's id or, for a command with nobody to ask, a config that holds it. */
  "servers/add": { id: string } | { config: string };
  "servers/remove": null;
}

/** The longest URL or command. A longer command could push its own start off the terminal's screen. */
const MAX_CHARACTERS = 1000;

const ANSWER_MINUTES = 2;

const headerSchema = z.strictObject({ name: z.string().trim(), value: z.string().trim() });

export function addRoutes(app: Hono, lab: Lab, { entryOf, confirm }: Adding): void {
  const route = routesOn<AddReplies>(app);
  let isAsking = false;

  async function agreeTo(program: Program, left: AbortSignal): Promise<void> {
    if (isAsking)
      throw new UsageError(
        "The lab's terminal is asking about another command. Answer that first.",
      );
    isAsking = true;
    const late = AbortSignal.timeout(ANSWER_MINUTES * 60_000);
    try {
      if (await confirm?.(program, AbortSignal.any([left, late]))) return;
    } finally {
      isAsking = false;
    }
    const answer = late.aborted ? `no answer in ${ANSWER_MINUTES} minutes` : "no yes";
    throw new UsageError(`The command was not run, since the lab's terminal got ${answer}.`);
  }

  const fields = { target: z.string().trim(), header: headerSchema.optional() };
  route("servers/add", fields, async ({ target, header }, signal) => {
    checkTarget(target);
    // Even a command that names a bundled server has not earned the trust of one.
    const entry = withHeader({ ...(await entryOf(target)), bundled: false }, header);
    const { name, transport } = entry;
    if (transport.type === "stdio") {
      const { command, args } = transport;
      const mcpServers = { [name]: { command, args, cwd: process.cwd() } };
      if (!confirm) return { config: JSON.stringify({ mcpServers }, null, 2) };
      await agreeTo(transport, signal);
    }
    return { id: await lab.add(entry) };
  });
  route("servers/remove", { id: serverIn(lab) }, async ({ id: server }) => {
    await lab.remove(server);
    return null;
  });
}

function checkTarget(target: string): void {
  if (!target) throw new UsageError("Type a server's URL, or the command that starts it.");
  if (target.length > MAX_CHARACTERS)
    throw new UsageError(`That is over ${MAX_CHARACTERS} characters. Put it in a config.`);
  if (/^https?:\/\//i.test(target)) return;
  if (/^(\w+:\/\/|[\w.-]+:\d+(\/|$)|(\w[\w-]*\.)+[a-z]+\/(mcp|sse)\/?$)/i.test(target))
    throw new UsageError("A URL must begin with http:// or https://.");
  if (/^\w+=/.test(target))
    throw new UsageError(
      'No shell runs the command, so it can\'t set a variable. Use "env" in a config.',
    );
  // The command in a variant file could change after the user had agreed to it.
  if (splitWords(target).some(({ text }) => VARIANT.test(text)))
    throw new UsageError('To open a variant file, start the lab with "larkspur lab FILE".');
}

/** The header's value is a secret whatever its name, and no error quotes it. */
function withHeader(entry: ServerEntry, header?: z.output<typeof headerSchema>): ServerEntry {
  if (!header) return entry;
  const { transport } = entry;
  const { name, value } = header;
  if (transport.type === "stdio") throw new UsageError("Only a URL takes a header.");
  if (!isValidHeader(name, value))
    throw new UsageError(
      "A header needs a name such as Authorization, and a value in Latin letters.",
    );
  const headers = { [name]: value };
  return { ...entry, transport: { ...transport, headers }, secrets: secretsIn("token", value) };
}
