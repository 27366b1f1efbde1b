// `larkspur call`, `read` and `prompt`: one request to one server, with no model.

import { acceptableSchema } from "@larkspur/host/catalog/schema";
import { Connection } from "@larkspur/host/connections/connection";
import { type ConnectFlags, connectionOptions } from "@larkspur/host/connections/options";
import { blockText, resourceText, resultText } from "@larkspur/host/content";
import type { ServerEntry } from "@larkspur/host/entry";
import { jsonLine } from "@larkspur/host/json-lines";
import { listPrompts, type Tool } from "@larkspur/host/lists";
import { progressReporter } from "@larkspur/host/requests/progress";
import { promptArguments } from "@larkspur/host/requests/prompt";
import { spelledUri } from "@larkspur/host/requests/resource";
import { toolArguments } from "@larkspur/host/requests/tool";
import { HIDDEN, type Redact, redactedError, redactor } from "@larkspur/host/secrets";
import type { Word } from "@larkspur/host/words";
import { messageOf } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import { printable } from "@larkspur/platform/printable";
import { ProtocolError } from "@modelcontextprotocol/client";
import { answering } from "../answers.ts";
import { notifyOnStderr } from "./display.ts";
import { closeOnSignals } from "./signals.ts";
import { NOT_REPEATED } from "./watch.ts";

export interface OneShot extends ConnectFlags {
  kind: "call" | "read" | "prompt";
  /** The name of a tool or a prompt, or a resource's URI. */
  name: string;
  args: string[];
  json?: boolean;
  /** Read the resource again at each update, until a signal ends the process. */
  follow?: boolean;
  /** Print a config's secrets where a successful result holds them. */
  showSecrets?: boolean;
  /** The values from which a server's forms are filled. Without them, its questions are declined. */
  answers?: JsonObject;
  /** Under `--watch`, says whether a tool that is not read-only may be called. */
  mayWrite?: () => boolean;
}

interface Answer {
  result: unknown;
  text: string;
  failed?: boolean;
}

/** A sign-in's tokens stay hidden even with `--show-secrets`, since the user never had them. */
const withoutTokens = redactor([]);

type Notify = typeof notifyOnStderr;

/** The server, and how to tell the user something that may quote it. */
interface Peer {
  server: Connection;
  notify: Notify;
  redact: Redact;
}

/** Prints the server's answer, and returns the exit status: 0, or 1 if the answer is an error. */
export async function runOneShot(
  entry: ServerEntry,
  { kind, name, args, json, showSecrets, answers, mayWrite, follow, ...flags }: OneShot,
): Promise<number> {
  const { redact, ...options } = connectionOptions([entry], flags);
  const notify: Notify = (level, text) => notifyOnStderr(level, redact(text));
  const server = new Connection(entry, {
    ...options,
    redact,
    notify,
    elicit: answering(answers, { notify, redact }),
  });
  const printError = (text: string): void => console.error(printable(redact(text)));
  const stopListening = closeOnSignals(() => server.close());
  const words = args.map((text) => ({ text, quoted: false }));

  function print({ result, text, failed }: Answer): number {
    if (failed) {
      if (json) process.stdout.write(jsonLine(result, redact));
      else printError(`Error: ${text}`);
      return 1;
    }
    const output = (hide: Redact): string =>
      json ? jsonLine(result, hide) : `${printable(hide(text))}\n`;
    const printed = output(showSecrets ? withoutTokens : redact);
    process.stdout.write(printed);
    // The output may be redirected to a file, so the user is told whenever it differs from the
    // result.
    if (printed !== output(String)) {
      const isToken = printed === output(withoutTokens);
      const why = isToken ? "A sign-in's token is never printed." : "--show-secrets prints it.";
      notify("warning", `The result holds a secret, which is shown as ${HIDDEN}. ${why}`);
    }
    return 0;
  }

  function printRefusal({ code, message, data }: ProtocolError): number {
    if (json) process.stdout.write(jsonLine({ error: { code, message, data } }, redact));
    else printError(`JSON-RPC error ${code}: ${message}`);
    return 1;
  }

  try {
    await server.start();
    if (follow)
      return await (await import("./follow.ts")).follow(server, await spelledUri(server, name), {
        notify,
        print: (result) =>
          result instanceof ProtocolError
            ? printRefusal(result)
            : print({ result, text: resourceText(result) }),
      });
    const tool = kind === "call" ? server.tools.find((known) => known.name === name) : undefined;
    if (tool && !tool.annotations?.readOnlyHint && mayWrite?.() === false) {
      notify(
        "info",
        `${server.name} starts, and lists ${name}. The call was not made: ${NOT_REPEATED}`,
      );
      return 0;
    }
    return print(await { call, read, prompt }[kind]({ server, notify, redact }, name, words));
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw redactedError(error, redact);
    return printRefusal(error);
  } finally {
    await server.close();
    stopListening();
  }
}

// Nothing is validated here, and an unknown name is sent all the same: these commands are for seeing
// what the server itself says.

async function call(peer: Peer, name: string, words: Word[]): Promise<Answer> {
  const { server, notify, redact } = peer;
  const tool = server.tools.find((known) => known.name === name);
  if (!tool && !server.withheld.has(name)) warnOfUnknown(peer, "tool", name, server.tools);

  const schema = tool ? schemaOf(tool, notify) : {};
  const args = toolArguments(words, schema);
  const keys = Object.keys(propertiesOf(schema));
  // Most servers drop a misspelt key without a word.
  const unknown = keys.length > 0 ? Object.keys(args).filter((key) => !keys.includes(key)) : [];
  if (unknown.length > 0)
    notify(
      "warning",
      `${name} lists no argument ${unknown.join(" or ")}. Its arguments: ${keys.join(", ")}.`,
    );

  const onprogress = progressReporter(name, redact, (text) => notify("info", text));
  const result = await server.callTool(name, args, { onprogress }).finally(onprogress.stop);
  return { result, text: resultText(result), failed: result.isError };
}

async function read({ server }: Peer, typed: string): Promise<Answer> {
  const result = await server.readResource(await spelledUri(server, typed));
  return { result, text: resourceText(result) };
}

async function prompt(peer: Peer, name: string, words: Word[]): Promise<Answer> {
  const { server } = peer;
  const prompts = await server.request(listPrompts);
  const known = prompts.find((listed) => listed.name === name);
  if (!known) warnOfUnknown(peer, "prompt", name, prompts);

  const args = known ? promptArguments(known, words, `larkspur prompt ${server.name}`) : {};
  const result = await server.getPrompt(name, args);
  const text = result.messages.map(({ role, content }) => `${role}: ${blockText(content)}`);
  return { result, text: text.join("\n\n") };
}

function schemaOf({ name, inputSchema }: Tool, notify: Notify): JsonObject {
  try {
    return acceptableSchema(inputSchema);
  } catch (error) {
    notify("warning", `Some arguments of ${name} may stay text: ${messageOf(error)}.`);
    return inputSchema;
  }
}

function warnOfUnknown(
  { server, notify }: Peer,
  kind: string,
  name: string,
  known: { name: string }[],
): void {
  const names = known.map((item) => item.name).join(", ") || "none";
  notify("warning", `${server.name} lists no ${kind} ${name}. Its ${kind}s: ${names}.`);
}
