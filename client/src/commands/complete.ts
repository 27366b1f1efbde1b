// Tab completion: commands, names, and the arguments and URIs that servers can complete.

import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import type { Connection } from "@larkspur/host/connections/connection";
import { listPrompts, listResources, listTemplates } from "@larkspur/host/lists";
import { keyAndValue, splitLastWord, type Word } from "@larkspur/host/words";
import { userPath } from "@larkspur/platform/folders";
import { isObject } from "@larkspur/platform/json";
import { propertiesOf } from "@larkspur/platform/json-schema";
import { HOSTED_NAMES } from "@larkspur/platform/providers";
import type { CompleteRequest } from "@modelcontextprotocol/client";
import type { Chat } from "./chat.ts";
import { COMMANDS } from "./commands.ts";

/** A slow server must not hold up the keyboard for longer than this. */
const TIMEOUT_MS = 1500;

interface Typing {
  /** The finished words after the command. */
  words: Word[];
  /** The word being typed, without its quotes. */
  word: string;
  signal: AbortSignal;
}

/** The ways to finish a line's last word, and that word as it was typed, as `readline` wants them. */
export async function complete(line: string, chat: Chat): Promise<[string[], string]> {
  const mention = /(?<=^|\s)@(?:"([^"]*)"?|(\S*))$/.exec(line);
  if (mention && !line.startsWith("/"))
    return [await pathsFrom(mention[1] ?? mention[2] ?? "", mention[1] !== undefined), mention[0]];
  const {
    words: [command, ...words],
    last,
    typed,
  } = splitLastWord(line);
  const typing = { words, word: last, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const options = await candidates(command?.text, typing, chat).catch(() => []);

  const fitting = options.filter(
    (option) => option.toLowerCase().startsWith(last.toLowerCase()) && !/\p{Cc}/u.test(option),
  );
  const needQuotes = typed !== last || fitting.some((option) => /\s/.test(option));
  return [
    [...new Set(fitting)].map((option) =>
      needQuotes ? option.replace(/^([\w-]+=)?(.*)$/, '$1"$2"') : option,
    ),
    typed,
  ];
}

/** The paths that start with the typed text. Hidden files are offered only after a dot. */
async function pathsFrom(typed: string, isQuoted: boolean): Promise<string[]> {
  const [, folder = "", start = ""] = /^(.*[\\/])?(.*)$/s.exec(typed) ?? [];
  const entries = await readdir(userPath(folder)).catch(() => []);
  const paths = entries
    .filter(
      (name) =>
        name.startsWith(start) && (start || !name.startsWith(".")) && !/[\p{Cc}"]/u.test(name),
    )
    // Only a folder, or a link to one, exists with a slash at its end.
    .map((name) => folder + name + (existsSync(`${userPath(folder + name)}/`) ? "/" : ""));
  const needQuotes = isQuoted || paths.some((path) => /\s/.test(path));
  return paths.map((path) =>
    needQuotes ? `@"${path}${path.endsWith("/") ? "" : '"'}` : `@${path}`,
  );
}

async function candidates(
  command: string | undefined,
  typing: Typing,
  { host, store }: Chat,
): Promise<string[]> {
  const [first, ...others] = typing.words;
  if (!command) return Object.keys(COMMANDS);
  if (command === "/threads") return first ? [] : (await store.list()).map(({ name }) => name);
  if (command === "/servers") return first ? host.all.map(({ name }) => name) : ["on", "off"];

  if (command === "/restart") return first ? [] : host.all.map(({ name }) => name);
  if (command === "/model")
    return first
      ? []
      : ["local", "manual", ...HOSTED_NAMES.map((name) => `${name}:`), "ollama:", "script:"];

  if (command === "/call") {
    const { routes } = await host.catalog(typing.signal);
    if (!first) return [...routes.keys()];
    return Object.entries(propertiesOf(routes.get(first.text)?.parameters ?? {})).flatMap(
      ([key, property]) => {
        const choices = typing.word.includes("=") && isObject(property) && property.enum;
        return Array.isArray(choices) ? choices.map((choice) => `${key}=${choice}`) : [`${key}=`];
      },
    );
  }

  const ask = { "/prompt": forPrompt, "/resource": forResource }[command];
  if (!ask) return [];
  const named = host.usable.find(({ name }) => name === first?.text);
  const asked = named
    ? [ask(named, { ...typing, words: others })]
    : host.usable.map((server) => ask(server, typing));
  return (await Promise.all(asked.map((answer) => answer.catch(() => [])))).flat();
}

async function forPrompt(
  server: Connection,
  { words: [name, ...given], word, signal }: Typing,
): Promise<string[]> {
  const prompts = await server.request(listPrompts, { signal });
  if (!name) return prompts.map((prompt) => prompt.name);

  const names =
    prompts.find((prompt) => prompt.name === name.text)?.arguments.map((a) => a.name) ?? [];
  const named = new Map(given.map(keyAndValue).filter((pair) => pair !== undefined));
  const open = names.filter((key) => !named.has(key)).slice(given.length - named.size);

  const [key, value = word] = keyAndValue({ text: word, quoted: false }) ?? [];
  const argument = key ?? open[0];
  if (!argument || !names.includes(argument)) return [];
  const values = await suggest(server, signal, {
    ref: { type: "ref/prompt", name: name.text },
    argument: { name: argument, value },
    context: { arguments: Object.fromEntries(named) },
  });
  if (key) return values.map((each) => `${key}=${each}`);
  return values.length > 0 ? values : open.map((each) => `${each}=`);
}

async function forResource(server: Connection, { words, word, signal }: Typing): Promise<string[]> {
  if (words.length > 0) return [];
  const listed = await server.request(listResources, { signal });
  const templates = await server.request(listTemplates, { signal });
  const filled = templates.map(({ uriTemplate }) =>
    fillTemplate(server, uriTemplate, word, signal),
  );
  return [...listed.map(({ uri }) => uri), ...(await Promise.all(filled)).flat()];
}

/** Follows the typed text through a template's fixed parts, and completes the variable that it ends in. */
async function fillTemplate(
  server: Connection,
  template: string,
  typed: string,
  signal: AbortSignal,
): Promise<string[]> {
  const parts = Array.from(template.matchAll(/([^{]*)\{(\+?)(\w+)\}(?=([^{]*))/g));
  const earlier: Record<string, string> = {};
  let done = "";

  for (const [index, [, before = "", reserved, name = "", after = ""]] of parts.entries()) {
    done += before;
    if (!typed.startsWith(done)) return [done];
    const rest = typed.slice(done.length);
    const end = index < parts.length - 1 && after ? rest.indexOf(after) : -1;
    if (end !== -1) {
      earlier[name] = rest.slice(0, end);
      done += earlier[name];
      continue;
    }

    const argument = { name, value: decodeURIComponent(rest.replace(/%\w?$/, "")) };
    const values = await suggest(server, signal, {
      ref: { type: "ref/resource", uri: template },
      argument,
      context: { arguments: earlier },
    });
    const special = reserved ? /[\s%?#]/g : /[\s%?#/]/g;
    return values.map((value) => done + value.replace(special, encodeURIComponent) + after);
  }
  return [];
}

export function suggest(
  server: Connection,
  signal: AbortSignal,
  params: CompleteRequest["params"],
): Promise<string[]> {
  return server.request(
    async (client, options) =>
      client.getServerCapabilities()?.completions
        ? (await client.complete(params, options)).completion.values
        : [],
    { signal },
  );
}
